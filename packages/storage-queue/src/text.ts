import { is } from '@holdfast/core';

import { splitTrailer, trailerText, type Trailer } from './trailer';

/** How a message's bytes are written as its text. `'base64'` is what the Functions host expects. */
export type MessageEncoding = 'base64' | 'none';

export const isEncoding = is.oneOf('base64', 'none');

const MAX_TEXT_BYTES = 64 * 1024;

export function encodeText(body: Buffer, encoding: MessageEncoding): string {
  return body.toString(encoding === 'base64' ? 'base64' : 'utf8');
}

/** A message's bytes, or `undefined` for text that should be base64 and is not. */
export function decodeText(text: string, encoding: MessageEncoding): Buffer | undefined {
  if (encoding === 'none') return Buffer.from(text);
  // Node skips what is not base64, and would hand over rubbish. .NET skips only white space.
  const compact = text.replace(/[ \t\r\n]/g, '');
  const isBase64 = compact.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(compact.replace(/==?$/, ''));
  return isBase64 ? Buffer.from(compact, 'base64') : undefined;
}

/** A message as its sender wrote it, and the trailer that it has gained since. */
export interface MessageContent {
  text: string;
  /** Absent for text that should be base64 and is not. */
  body?: Buffer;
  trailer?: Trailer;
}

/** Finds a trailer after the text, or else after the bytes that the text encodes. */
export function readContent(messageText: string, encoding: MessageEncoding): MessageContent {
  const outer = splitTrailer(Buffer.from(messageText));
  const text = outer.body.toString();
  const decoded = decodeText(text, encoding);
  const inner = decoded && splitTrailer(decoded);
  if (!inner || inner.body === decoded) return { text, body: decoded, trailer: outer.trailer };
  const { body } = inner;
  return { text: encodeText(body, encoding), body, trailer: outer.trailer ?? inner.trailer };
}

// XML readers drop text that is all white space, and turn a carriage return into a line feed.
function ifItSurvives(text: string): string | undefined {
  const survives = /\S/.test(text) && !text.includes('\r');
  return survives && Buffer.byteLength(text) <= MAX_TEXT_BYTES ? text : undefined;
}

/** A base64 decoder that skips white space reads the same bytes from the result. `undefined` if the queue cannot hold it. */
export function withTrailerAfterText(text: string, trailer: Trailer): string | undefined {
  return ifItSurvives(text + trailerText(trailer));
}

/**
 * For a message that a trigger may get: the host decodes the text, and passes on only the bytes.
 * `undefined` if the queue cannot hold it.
 */
export function withTrailerAfterBody(
  body: Buffer,
  encoding: MessageEncoding,
  trailer: Trailer,
): string | undefined {
  const content = Buffer.concat([body, Buffer.from(trailerText(trailer))]);
  return ifItSurvives(encodeText(content, encoding));
}
