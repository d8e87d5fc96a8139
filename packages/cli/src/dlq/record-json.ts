import { isUtf8 } from 'node:buffer';

import type { ArchiveRecord } from '@holdfast/dlq-archiver';

/** A body as text where it is text, and otherwise in base64. Either way it gives back the exact bytes. */
export function bodyFields(body: Buffer): { body: string; bodyEncoding: 'utf8' | 'base64' } {
  const bodyEncoding = isUtf8(body) && !body.includes(0) ? 'utf8' : 'base64';
  return { body: body.toString(bodyEncoding), bodyEncoding };
}

/** A property's value in a form that JSON can hold. */
export function jsonValue(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return { base64: value.toString('base64') };
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

export const jsonValues = (values: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, jsonValue(value)]));

export function messageJson({
  body,
  applicationProperties,
  ...fields
}: ArchiveRecord['message']): object {
  return {
    ...jsonValues(fields),
    applicationProperties: jsonValues(applicationProperties),
    ...bodyFields(body),
  };
}

export const recordJson = ({ message, ...entry }: ArchiveRecord): object => ({
  ...entry,
  message: messageJson(message),
});
