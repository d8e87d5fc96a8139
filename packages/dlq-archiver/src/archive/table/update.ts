import { randomUUID } from 'node:crypto';

import type { TransactionAction } from '@azure/data-tables';
import { unlessStatus, type Row, type Table } from '@holdfast/connections';

import { batches, mapFewAtOnce, ROWS_PER_TRANSACTION } from '../../batches';
import type { Change, StoredEntry } from '../store';
import { changeRow } from './columns';

// A transaction takes 4 MiB, and base64 adds a third.
const EDIT_BYTES_PER_TRANSACTION = 2_000_000;

interface Update {
  /** As it will be, but with the ETag that it must still have. */
  entry: StoredEntry;
  row: Row;
  editBytes: number;
}

// When an answer is lost the SDK sends again, and then conflicts with its own first try.
async function updateOne(table: Table, { entry, row }: Update): Promise<string | undefined> {
  const etag = await table.update(row, 'Merge', entry.etag);
  if (etag) return etag;
  const current = await table.get(row, ['changeId']);
  return current?.changeId === row.changeId ? String(current?.etag) : undefined;
}

async function updateTogether(table: Table, updates: Update[]): Promise<(string | undefined)[]> {
  const actions = updates.map(({ entry, row }): TransactionAction => {
    return ['update', row, 'Merge', { etag: entry.etag }];
  });
  const etags = await table.transact(actions).catch(unlessStatus(404, 412));
  return etags ?? mapFewAtOnce(updates, (update) => updateOne(table, update));
}

/** Compare-and-swap, by ETag. Gives the entries that this call changed. */
export async function updateEntries(
  table: Table,
  entries: StoredEntry[],
  changeOf: (entry: StoredEntry) => Change,
  changeId: string = randomUUID(),
): Promise<StoredEntry[]> {
  const updates = entries.map((entry): Update => {
    const change = changeOf(entry);
    const { edit, ...fields } = change;
    const row = { ...changeRow(entry, change), changeId };
    return { entry: { ...entry, ...fields }, row, editBytes: edit?.length ?? 0 };
  });
  const limits = {
    count: ROWS_PER_TRANSACTION,
    weight: { max: EDIT_BYTES_PER_TRANSACTION, of: ({ editBytes }: Update) => editBytes },
    keyOf: ({ entry }: Update) => entry.source,
  };
  const groups: Update[][] = [];
  for await (const group of batches(updates, limits)) groups.push(group);
  const etags = (await mapFewAtOnce(groups, (group) => updateTogether(table, group))).flat();
  return updates.flatMap(({ entry }, index) => {
    const etag = etags[index];
    return etag === undefined ? [] : { ...entry, etag };
  });
}
