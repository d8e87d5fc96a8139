import { isDate } from 'node:util/types';

import { maskSecrets, maskValue, safeText } from '@holdfast/core';
import {
  indentJson,
  readableBody,
  type DiffLine,
  type ArchivedMessage,
  type DeadLetterFacts,
  type ReadableBody,
} from '@holdfast/dlq-archiver';

/** A message as text, with secrets masked. */
export interface ShownMessage {
  body: ReadableBody;
  bodyBytes: number;
  fields: [name: string, value: string][];
  properties: [name: string, value: string][];
}

const MAX_BODY_LENGTH = 262_144;
const MAX_VALUE_LENGTH = 4_096;

function textOf(value: unknown): string {
  if (Buffer.isBuffer(value)) return `${value.toString('base64')} (base64)`;
  if (isDate(value)) return String(value.toJSON());
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

const shownValues = (values: object): ShownMessage['fields'] =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, maskValue(name, safeText(textOf(value), MAX_VALUE_LENGTH))]);

export function shownMessage(
  message: ArchivedMessage,
  system?: DeadLetterFacts['system'],
): ShownMessage {
  const { body: bytes, applicationProperties, enqueuedTimeUtc, expiresAtUtc, ...fields } = message;
  const body = readableBody(message, { system, maxLength: MAX_BODY_LENGTH });
  const text = body.kind === 'json' && !body.truncated ? indentJson(body.text) : body.text;
  return {
    body: { ...body, text: maskSecrets(text) },
    bodyBytes: bytes.length,
    fields: shownValues(fields),
    properties: shownValues(applicationProperties),
  };
}

export const maskedDiff = (diff: DiffLine[]): DiffLine[] =>
  diff.map(({ kind, text }) => ({ kind, text: maskSecrets(text) }));
