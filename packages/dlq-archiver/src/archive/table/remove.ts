import type { TransactionAction } from '@azure/data-tables';
import { unlessStatus, type RowKeys, type Table } from '@holdfast/connections';

import { batches, mapFewAtOnce } from '../../batches';
import type { StoredEntry } from '../store';
import {
  addressOf,
  ENTRY_PREFIX,
  entryKeys,
  indexKeys,
  keyRange,
  PART_PREFIX,
  partPrefix,
  recordKeyIn,
} from './keys';
import { PART_BYTES } from './rows';
import { partitions } from './scan';

const RECORDS_PER_TRANSACTION = 50;

function keysOf(entry: StoredEntry): [entry: RowKeys, index: RowKeys] {
  const address = addressOf(entry);
  return [entryKeys(address), indexKeys(address, entry.messageId)];
}

async function removeOne(table: Table, entry: StoredEntry): Promise<boolean> {
  const [entryRow, indexRow] = keysOf(entry);
  const wasThere = await table.delete(entryRow);
  await table.delete(indexRow);
  return wasThere;
}

async function removeParts(table: Table, entry: StoredEntry): Promise<void> {
  const [{ partitionKey }] = keysOf(entry);
  const filter = keyRange(partitionKey, PART_PREFIX + addressOf(entry).key);
  for await (const { rowKey } of table.query({ filter, select: ['RowKey'] }))
    await table.delete({ partitionKey, rowKey });
}

/** Entries go before their parts, so that a half-deleted record is never listed. */
export async function removeRecords(table: Table, entries: StoredEntry[]): Promise<number> {
  let removed = 0;
  const limits = { count: RECORDS_PER_TRANSACTION, keyOf: ({ source }: StoredEntry) => source };
  for await (const group of batches(entries, limits)) {
    const actions = group.flatMap(keysOf).map((keys): TransactionAction => ['delete', keys]);
    const allWereThere = await table.transact(actions).catch(unlessStatus(404));
    removed += allWereThere
      ? group.length
      : (await mapFewAtOnce(group, (entry) => removeOne(table, entry))).filter(Boolean).length;
    const large = group.filter(({ sizeBytes }) => sizeBytes > PART_BYTES);
    await mapFewAtOnce(large, (entry) => removeParts(table, entry));
  }
  return removed;
}

/** Deletes parts that no entry calls for. A part that an archiver writes again meanwhile is spared by its ETag. */
export async function sweepParts(
  table: Table,
  source: string | undefined,
  before: Date,
): Promise<void> {
  for await (const partitionKey of partitions(table, source)) {
    const query = { filter: keyRange(partitionKey, PART_PREFIX), select: ['RowKey', 'Timestamp'] };
    for await (const { rowKey, timestamp, etag } of table.query(query)) {
      if (!(new Date(String(timestamp)) < before)) continue;
      const key = recordKeyIn(rowKey);
      const entry = await table.get({ partitionKey, rowKey: ENTRY_PREFIX + key }, ['checksum']);
      if (entry && rowKey.startsWith(partPrefix(key, String(entry.checksum)))) continue;
      await table.delete({ partitionKey, rowKey }, String(etag));
    }
  }
}
