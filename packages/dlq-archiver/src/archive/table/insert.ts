import type { TransactionAction } from '@azure/data-tables';
import { hasStatus, type Row, type Table } from '@holdfast/connections';

import { batches, mapFewAtOnce } from '../../batches';
import type { NewRecord } from '../store';
import { rowsOf, type RecordRows } from './rows';

// Azure takes 100 rows and 4 MiB in a transaction. A record has two rows.
const RECORDS_PER_TRANSACTION = 50;
const TRANSACTION_BYTES = 3_500_000;
const OVERHEAD_BYTES = 3_000;

/** At most what a row takes in a request: JSON spends up to six bytes on a character, base64 a third more. */
function requestBytes(row: Row): number {
  return Object.values(row).reduce<number>((sum, value) => {
    if (typeof value === 'string') return sum + value.length * 6;
    return sum + (Buffer.isBuffer(value) ? (value.length * 4) / 3 : 0);
  }, OVERHEAD_BYTES);
}

// A 409 can also mean that the table is being deleted, and then nothing is stored.
const isAlreadyThere = (error: unknown): boolean =>
  hasStatus(error, 409) && (error as { code?: string }).code === 'EntityAlreadyExists';

const isRefusal = (error: unknown): boolean => hasStatus(error, 400, 413);

/** Stores records so that an entry appears only once its whole message is there. */
export async function insertRecords(
  table: Table,
  records: NewRecord[],
  signal?: AbortSignal,
): Promise<Map<string, unknown>> {
  const refused = new Map<string, unknown>();

  async function storeParts({ id, entry, parts }: RecordRows): Promise<void> {
    // A message that takes longer to store than its lock lasts comes back, and must then go quickly.
    if (parts.length === 0 || (await table.get(entry, ['RowKey'], signal))) return;
    try {
      await mapFewAtOnce(parts, (part) => table.put(part, signal));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refused.set(id, error);
    }
  }

  // An entry is created, never replaced: it may have been replayed since it was first stored.
  async function storeEntries(group: [RecordRows, ...RecordRows[]]): Promise<void> {
    const actions = group.flatMap(({ entry, index }): TransactionAction[] => [
      ['create', entry],
      ['create', index],
    ]);
    try {
      await table.transact(actions, signal);
    } catch (error) {
      if (!isAlreadyThere(error) && !isRefusal(error)) throw error;
      if (group.length > 1) await mapFewAtOnce(group, (one) => storeEntries([one]));
      else if (isRefusal(error)) refused.set(group[0].id, error);
      else await confirmEntry(group[0]);
    }
  }

  // The conflict may be with an index row alone, whose entry someone deleted by hand.
  async function confirmEntry(rows: RecordRows): Promise<void> {
    if (await table.get(rows.entry, ['RowKey'], signal)) return;
    await table.transact([['create', rows.entry]], signal);
  }

  const all = records.map(rowsOf);
  for (const rows of all) await storeParts(rows);
  const groups = batches(
    all.filter(({ id }) => !refused.has(id)),
    {
      count: RECORDS_PER_TRANSACTION,
      weight: { max: TRANSACTION_BYTES, of: ({ entry }) => requestBytes(entry) },
      keyOf: ({ entry }) => entry.partitionKey,
    },
  );
  for await (const group of groups) await storeEntries(group);
  return refused;
}
