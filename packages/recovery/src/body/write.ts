import { isWrapped, unwrapBinaryXml, wrapBinaryXml } from './binary-xml';
import { charsetOf, charsetOfMark } from './charset';
import { gunzip } from './gzip';
import { readText, type DeclaredBody } from './read';

function encodeLike(original: Buffer, contentType: string | undefined, text: string): Buffer {
  const { encoding } = new TextDecoder(charsetOf(original, contentType));
  const marked = charsetOfMark(original) ? `\uFEFF${text}` : text;
  if (encoding === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
  if (encoding === 'utf-16le') return Buffer.from(marked, 'utf16le');
  // Node writes no other charset, but most agree with Latin-1 on most text.
  return Buffer.from(marked, encoding === 'utf-8' ? 'utf8' : 'latin1');
}

/** Takes off one of `readText`'s layers, rewrites what is inside, and puts the layer on again. */
function rewrite({ body, contentType, isGzipped }: DeclaredBody, text: string): Buffer {
  if (isWrapped(body)) {
    const inner = unwrapBinaryXml(body);
    return wrapBinaryXml(
      typeof inner === 'string' ? text : rewrite({ body: inner, contentType, isGzipped }, text),
    );
  }
  if (!isGzipped) return encodeLike(body, contentType, text);
  const { gzipSync } = process.getBuiltinModule('node:zlib');
  return gzipSync(rewrite({ body: body.length > 0 ? gunzip(body) : body, contentType }, text));
}

/**
 * Other text in the same form as a readable body: its charset, byte-order mark, gzip and .NET
 * wrapper. Gives nothing if `readText` would not get exactly that text back.
 */
export function writeText(original: DeclaredBody, text: string): Buffer | undefined {
  try {
    const body = rewrite(original, text);
    return readText({ ...original, body }) === text ? body : undefined;
  } catch {
    return undefined;
  }
}
