import { describeError, errorLine } from '@holdfast/core';

import { unwrapBinaryXml } from './binary-xml';
import { decodeText } from './charset';
import { UnreadableBodyError } from './errors';
import { gunzip } from './gzip';
import { parseJson } from './json';

/** How the body's bytes reach the handler. */
export type BodyFormat = 'json' | 'text' | 'bytes';

/** A body's bytes, with what its message says of them. */
export interface DeclaredBody {
  readonly body: Buffer;
  readonly contentType?: string;
  readonly isGzipped?: boolean;
}

/** The text that a sender meant. It throws an `UnreadableBodyError` for a body that is not what it declares. */
export function readText({ body, contentType, isGzipped }: DeclaredBody): string {
  let content = unwrapBinaryXml(body);
  // .NET wraps what it is given, so the gzip may be inside the binary XML or around it.
  if (isGzipped && content.length > 0) content = unwrapBinaryXml(gunzip(Buffer.from(content)));
  return typeof content === 'string' ? content : decodeText(content, contentType);
}

export function readBody(declared: DeclaredBody, format: BodyFormat): unknown {
  // A copy, so that a handler cannot change what a retry will carry.
  if (format === 'bytes') return Buffer.from(declared.body);
  const text = readText(declared);
  return format === 'text' ? text : parseJson(text);
}

/** Runs the user's `body` function. `message` is the caller's own copy. */
export async function readWith<Message extends { body: Buffer }>(
  decode: (bytes: Buffer, message: Message) => unknown,
  message: Message,
): Promise<unknown> {
  try {
    return await decode(message.body, message);
  } catch (error) {
    throw new UnreadableBodyError('The body function threw.', errorLine(describeError(error)));
  }
}
