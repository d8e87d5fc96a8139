import { odataLiteral, type Row, type Table } from '@holdfast/connections';

import { BATCH_BYTES, batches, mapFewAtOnce } from '../../batches';
import { editIn } from '../../edits/columns';
import { asUnreadable } from '../record';
import type { Reading, StoredEntry, StoredRecord } from '../store';
import { entryOf } from './columns';
import { addressOf, entryKeys } from './keys';
import { checkFormat, joinParts, partsOf } from './rows';

// Fewer than this are quicker read one by one.
const FEWEST_FOR_A_RANGE = 8;
// A range also holds the records that a filter has passed over.
const ROWS_PER_WANTED_ROW = 4;

export async function recordIn(table: Table, id: string, row: Row): Promise<StoredRecord> {
  checkFormat(id, row);
  const entry = entryOf(row);
  const parts = await mapFewAtOnce(partsOf(row), (keys) => table.get(keys));
  return { entry, bytes: joinParts(id, row, parts), edit: editIn(row) };
}

/** One bounded page of the keys that these entries span. It may miss any of them. */
async function rowsAround(table: Table, entries: [StoredEntry, ...StoredEntry[]]): Promise<Row[]> {
  if (entries.length < FEWEST_FOR_A_RANGE) return [];
  const { partitionKey } = entryKeys(addressOf(entries[0]));
  const rowKeys = entries.map((entry) => odataLiteral(entryKeys(addressOf(entry)).rowKey)).sort();
  const largest = Math.max(...entries.map(({ sizeBytes }) => sizeBytes));
  const filter = `PartitionKey eq ${odataLiteral(partitionKey)} and RowKey ge ${rowKeys[0]} and RowKey le ${rowKeys.at(-1)} and sizeBytes le ${largest}`;
  const size = Math.min(entries.length * ROWS_PER_WANTED_ROW, Math.ceil(BATCH_BYTES / largest));
  return (await table.page({ filter }, size)) ?? [];
}

/** Neighbours come in one request, and the rest one by one. */
export async function readRecords(table: Table, entries: StoredEntry[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for await (const group of batches(entries, { count: 250, keyOf: ({ source }) => source })) {
    const rows = new Map((await rowsAround(table, group)).map((row) => [row.rowKey, row]));
    const read = async (entry: StoredEntry): Promise<Reading> => {
      const keys = entryKeys(addressOf(entry));
      const row = rows.get(keys.rowKey) ?? (await table.get(keys));
      return row && recordIn(table, entry.id, row).catch(asUnreadable);
    };
    readings.push(...(await mapFewAtOnce(group, read)));
  }
  return readings;
}
