import type { IncomingMessage } from 'node:http';

import { is } from '@holdfast/core';

import { Refusal } from './failure';

/** Room for an edited body of 1 MiB, escaped as JSON. */
export const MAX_REQUEST_BYTES = 4 * 2 ** 20;

/** The JSON object in a request's body. */
export async function jsonIn(request: IncomingMessage): Promise<object> {
  if (request.headers['content-type']?.split(';')[0] !== 'application/json')
    throw new Refusal('not-json', 'Send the body as application/json.');
  const chunks: Buffer[] = [];
  let size = 0;
  // Keep the socket open after a refusal, so that the error can be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += (chunk as Buffer).length;
    if (size > MAX_REQUEST_BYTES)
      throw new Refusal('too-large', `A request may have at most ${MAX_REQUEST_BYTES} bytes.`);
    chunks.push(chunk as Buffer);
  }
  const input = parsed(Buffer.concat(chunks).toString());
  if (!is.object.accepts(input)) throw new Refusal('invalid', 'The body must be a JSON object.');
  return input as object;
}

// The parser's own error would quote the text.
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
