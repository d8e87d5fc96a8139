import { odataLiteral, type RowKeys } from '@holdfast/connections';
import { fingerprint } from '@holdfast/core';

import { parseRecordId, partitionOf, timeKey, type RecordAddress } from '../ids';
import type { ArchiveEntry } from '../record';

/*
 * A source has one partition, so that a record and its index row are written in one transaction.
 * The first letter of a row key says what the row is: e for an entry, m for the index by message
 * id, p for a further part of a large message.
 */

export { partitionOf };

export const addressOf = ({ id }: ArchiveEntry): RecordAddress =>
  parseRecordId(id) as RecordAddress;

const inPartition = (source: string, rowKey: string): RowKeys => ({
  partitionKey: partitionOf(source),
  rowKey,
});

export const ENTRY_PREFIX = 'e_';
export const PART_PREFIX = 'p_';

export const indexPrefix = (messageId: string): string =>
  `m_${fingerprint([messageId]).slice(0, 16)}_`;

export const entryKeys = ({ source, key }: RecordAddress): RowKeys =>
  inPartition(source, ENTRY_PREFIX + key);

export const indexKeys = ({ source, key }: RecordAddress, messageId: string): RowKeys =>
  inPartition(source, indexPrefix(messageId) + key);

/** Two deliveries of one message can differ in their bytes. The checksum keeps their parts apart. */
export const partPrefix = (key: string, checksum: string): string =>
  `${PART_PREFIX}${key}_${checksum.slice(0, 8)}_`;

export const partKeys = ({ source, key }: RecordAddress, checksum: string, part: number): RowKeys =>
  inPartition(source, partPrefix(key, checksum) + String(part).padStart(4, '0'));

/** The record that a row of any kind belongs to. */
export const recordKeyIn = (rowKey: string): string =>
  rowKey.split('_')[rowKey.startsWith('m') ? 2 : 1] ?? '';

/** An OData condition for the rows under a prefix, which the service answers from its index. */
export function keyRange(
  partitionKey: string,
  prefix: string,
  { since, until }: { since?: Date; until?: Date } = {},
): string {
  const from = prefix + (since ? timeKey(since) : '');
  const to = prefix + (until ? timeKey(until) : '~');
  return `PartitionKey eq ${odataLiteral(partitionKey)} and RowKey ge ${odataLiteral(from)} and RowKey lt ${odataLiteral(to)}`;
}
