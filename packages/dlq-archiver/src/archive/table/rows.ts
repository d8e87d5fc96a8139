import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';

import type { Row, RowKeys } from '@holdfast/connections';

import { UnreadableRecordError } from '../record';
import type { NewRecord } from '../store';
import { entryRow } from './columns';
import { addressOf, indexKeys, partKeys, recordKeyIn } from './keys';

const FORMAT = 1;

// Azure allows 64 KiB in a binary property and 1 MiB in a row. Azurite counts the row in base64.
export const CHUNK_BYTES = 64 * 1_024;
export const PART_BYTES = 11 * CHUNK_BYTES;
const MAX_BODY_TEXT_BYTES = 4_096;

const checksumOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

function withChunks(row: Row, bytes: Buffer, part: number): Row {
  const partBytes = bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
  for (let chunk = 0; chunk * CHUNK_BYTES < partBytes.length; chunk++)
    row[`data${chunk}`] = partBytes.subarray(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES);
  return row;
}

function chunksIn(row: Row | undefined): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  for (let chunk; ArrayBuffer.isView((chunk = row?.[`data${chunks.length}`]));)
    chunks.push(chunk as Uint8Array);
  return chunks;
}

function shortText(body: Buffer): string | undefined {
  if (body.length > MAX_BODY_TEXT_BYTES || !isUtf8(body)) return undefined;
  const text = body.toString();
  return /[^\P{Cc}\t\r\n]/u.test(text) ? undefined : text;
}

const laterParts = (sizeBytes: number): number[] =>
  Array.from({ length: Math.ceil(sizeBytes / PART_BYTES) - 1 }, (_none, index) => index + 1);

export interface RecordRows {
  id: string;
  entry: Row;
  index: Row;
  /** What does not fit beside the entry. It must be stored first. */
  parts: Row[];
}

export function rowsOf({ entry, bytes, body }: NewRecord): RecordRows {
  const address = addressOf(entry);
  const checksum = checksumOf(bytes);
  const row = entryRow(entry);
  row.format = FORMAT;
  const bodyText = shortText(body);
  if (bodyText) row.bodyText = bodyText;
  row.checksum = checksum;
  return {
    id: entry.id,
    entry: withChunks(row, bytes, 0),
    index: indexKeys(address, entry.messageId),
    parts: laterParts(bytes.length).map((part) =>
      withChunks(partKeys(address, checksum, part), bytes, part),
    ),
  };
}

/** The keys of the further parts that an entry's row calls for. */
export function partsOf(row: Row): RowKeys[] {
  const address = { source: String(row.source), key: recordKeyIn(row.rowKey) };
  return laterParts(Number(row.sizeBytes)).map((part) =>
    partKeys(address, String(row.checksum), part),
  );
}

export function checkFormat(id: string, { format }: Row): void {
  if (format === FORMAT) return;
  throw new UnreadableRecordError(
    `The record "${id}" has format ${String(format)}, and this release reads format ${FORMAT}. Upgrade holdfast.`,
  );
}

export function joinParts(id: string, row: Row, parts: (Row | undefined)[]): Buffer {
  const bytes = Buffer.concat([row, ...parts].flatMap(chunksIn));
  if (checksumOf(bytes) === row.checksum) return bytes;
  throw new UnreadableRecordError(
    `The record "${id}" is damaged: its message does not match its checksum. Its rows were changed or deleted outside holdfast.`,
  );
}
