import { UnreadableBodyError } from './errors';

const MAX_UNPACKED_MIB = 16;

const namesGzip = (encoding: unknown): boolean =>
  typeof encoding === 'string' && /^\s*(x-)?gzip\s*$/i.test(encoding);

/** Whether a message says that it is gzipped. `read` gives a property's plain value. */
export function declaresGzip(
  contentEncoding: string | undefined,
  properties: Record<string, unknown>,
  read?: (stored: unknown) => unknown,
): boolean {
  const property = properties['Content-Encoding'] ?? properties['content-encoding'];
  return (
    namesGzip(contentEncoding) ||
    (property !== undefined && namesGzip(read ? read(property) : property))
  );
}

/** Synchronous, so that however many messages are in flight, only one is being unpacked. */
export function gunzip(bytes: Buffer): Buffer {
  const { gunzipSync } = process.getBuiltinModule('node:zlib');
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_MIB * 2 ** 20 });
  } catch (error) {
    // zlib's messages are fixed texts, such as "unexpected end of file".
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UnreadableBodyError(
      code === 'ERR_BUFFER_TOO_LARGE'
        ? `The body unpacks to more than ${MAX_UNPACKED_MIB} MiB. To allow more, unpack it in a body function.`
        : `The body is declared as gzip, but cannot be unpacked: ${message}.`,
    );
  }
}
