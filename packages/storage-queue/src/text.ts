import { is } from '@holdfast/core';

/** How a message's bytes are written as its text. `'base64'` is what the Functions host expects. */
export type MessageEncoding = 'base64' | 'none';

export const isEncoding = is.oneOf('base64', 'none');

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
