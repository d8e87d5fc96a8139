import { declaresGzip, readText, type ReceivedMessage } from '@holdfast/recovery';

import { bodyFields } from './record-json';

/** The text that a handler would read, if the body has one. */
export function decodedText(message: ReceivedMessage): string | undefined {
  const { body, contentType, contentEncoding, applicationProperties } = message;
  try {
    const isGzipped = declaresGzip(contentEncoding, applicationProperties);
    return readText({ body, contentType, isGzipped });
  } catch {
    return undefined;
  }
}

/** A body for people to read. `form` says how it differs from the bytes. */
export function shownBody(message: ReceivedMessage): { text: string; form?: string } {
  const { body, bodyEncoding } = bodyFields(message.body);
  if (bodyEncoding === 'utf8') return { text: body };
  const text = decodedText(message);
  return text === undefined || text.includes('\0')
    ? { text: body, form: 'in base64' }
    : { text, form: 'decoded' };
}
