import { isAscii } from 'node:buffer';

import { UnreadableBodyError } from './errors';

const CHARSET = /;\s*charset\s*=\s*["']?([^"';\s]+)/i;
const UTF_8 = /^utf-?8$/i;
// From this size on, it is quicker to check for ASCII and copy than to decode.
const LARGE_BYTES = 1_024;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function charsetOfMark(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] !== 0xff || bytes[1] !== 0xfe) return undefined;
  // UTF-32's mark begins like UTF-16's, and must not be read as that.
  return bytes[2] === 0 && bytes[3] === 0 ? 'utf-32le' : 'utf-16le';
}

function decoderFor(charset: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset, { fatal: true });
  } catch {
    throw new UnreadableBodyError(
      "The body declares a charset that is not supported. Set body: 'bytes' to receive it as it is.",
      `The charset is "${charset}".`,
    );
  }
}

/** Decodes strictly: bytes that the charset does not have are refused, not replaced. */
export function decodeAs(charset: string, bytes: Buffer): string {
  if (charset === 'utf-8' && bytes.length >= LARGE_BYTES && isAscii(bytes))
    return bytes.toString('latin1');
  const decoder = charset === 'utf-8' ? utf8 : decoderFor(charset);
  try {
    if (decoder === utf8) return utf8.decode(bytes);
    // Without `stream`, some versions of Node read windows-1252 as Latin-1, and lose the euro sign.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw new UnreadableBodyError(
      `The body is not ${decoder.encoding.toUpperCase()} text. Set body: 'bytes' to receive it as it is.`,
    );
  }
}

// A queue's messages mostly share one content type, so it is parsed only when it changes.
let last = { contentType: '', charset: 'utf-8' };

function charsetOfType(contentType: string): string {
  if (contentType !== last.contentType) {
    const [, charset = 'utf-8'] = CHARSET.exec(contentType) ?? [];
    last = { contentType, charset: UTF_8.test(charset) ? 'utf-8' : charset };
  }
  return last.charset;
}

/** As on the web, a byte-order mark counts for more than the content type. The default is UTF-8. */
export const charsetOf = (bytes: Buffer, contentType = ''): string =>
  charsetOfMark(bytes) ?? charsetOfType(contentType);

export const decodeText = (bytes: Buffer, contentType?: string): string =>
  decodeAs(charsetOf(bytes, contentType), bytes);
