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

const ROWS_PER_TRANSACTION = 100;

/** The entry comes last: whoever is cut short can still find the record, and delete the rest. */
async function rowsOf(table: Table, entry: StoredEntry): Promise<RowKeys[]> {
  const address = addressOf(entry);
  const own = entryKeys(address);
  const { partitionKey } = own;
  const parts: RowKeys[] = [];
  if (entry.sizeBytes > PART_BYTES) {
    const filter = keyRange(partitionKey, PART_PREFIX + address.key);
    for await (const { rowKey } of table.query({ filter, select: ['RowKey'] }))
      parts.push({ partitionKey, rowKey });
  }
  return [...parts, indexKeys(address, entry.messageId), own];
}

/** Says whether it was this call that deleted the last row. */
async function deleteInTurn(table: Table, rows: RowKeys[]): Promise<boolean> {
  let wasThere = false;
  for (const keys of rows) wasThere = await table.delete(keys);
  return wasThere;
}

/** A record goes in one transaction, unless it has too many parts or someone else is deleting it. */
export async function removeRecords(table: Table, entries: StoredEntry[]): Promise<number> {
  const records = await mapFewAtOnce(entries, (entry) => rowsOf(table, entry));
  const groups = batches(records, {
    count: Infinity,
    weight: { max: ROWS_PER_TRANSACTION, of: ({ length }) => length },
    keyOf: ([first]) => first?.partitionKey,
  });
  let removed = 0;
  for await (const group of groups) {
    const actions = group.flat().map((keys): TransactionAction => ['delete', keys]);
    const allWereThere =
      actions.length <= ROWS_PER_TRANSACTION &&
      (await table.transact(actions).catch(unlessStatus(404)));
    removed += allWereThere
      ? group.length
      : (await mapFewAtOnce(group, (rows) => deleteInTurn(table, rows))).filter(Boolean).length;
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
