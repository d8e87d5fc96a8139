import type { TransactionAction } from '@azure/data-tables';
import { odataLiteral, unlessStatus, type Row, type Table } from '@holdfast/connections';
import { sleep, type Clock } from '@holdfast/core';

import { SWEEP_EVERY_MS } from '../inbox';
import { FORMAT, PARTITIONS } from './rows';

// With the marker, they fill one transaction.
const ROWS_PER_PAGE = 99;
const PAUSE_MS = 100;

/**
 * Removes a partition's expired rows, a page at a time.
 *
 * A deletion in a transaction carries no ETag, so it could erase a claim made after another sweep
 * had removed the row. Each transaction therefore also updates the partition's marker row, by ETag,
 * and fails if another sweep has come between. Nothing else frees a finished row.
 */
async function sweepPartition(
  table: Table,
  partitionKey: string,
  now: number,
  clock: Clock,
): Promise<void> {
  const keys = { partitionKey, rowKey: 'sweep' };
  const previous = await table.get(keys);
  const sweptAt = new Date((previous?.sweptAt as Date | undefined) ?? 0).getTime();
  if (Math.abs(now - sweptAt) < SWEEP_EVERY_MS / 2) return;

  const marker = (at: number): Row => ({ ...keys, format: FORMAT, sweptAt: new Date(at) });
  let etag = previous
    ? await table.update(marker(now), 'Replace', previous.etag as string)
    : await table.insert(marker(now)).catch(unlessStatus(404));

  const expired = `keepUntil lt datetime'${new Date(now).toISOString()}'`;
  const filter = `PartitionKey eq ${odataLiteral(partitionKey)} and format eq ${FORMAT} and ${expired}`;
  for (let token: string | undefined; etag; await sleep(PAUSE_MS, undefined, clock)) {
    const page = await table.page(
      { filter, select: ['PartitionKey', 'RowKey', 'state'] },
      ROWS_PER_PAGE,
      token,
    );
    const deletions: TransactionAction[] = [];
    for (const { rowKey, state, etag: rowEtag } of page ?? []) {
      const row = { partitionKey, rowKey };
      if (state === 'finished') deletions.push(['delete', row]);
      // A released step can be claimed at any moment, and an erased result can be supplied again.
      else if (state === 'released' || state === 'result-lost')
        await table.delete(row, rowEtag as string);
    }
    const guard: TransactionAction = ['update', marker(clock.now()), 'Replace', { etag }];
    etag = (await table.transact([guard, ...deletions]).catch(unlessStatus(404, 412)))?.[0];
    token = page?.continuationToken;
    if (!token) return;
  }
}

/** A partition that any instance has swept in the last half hour is left alone. */
export async function sweepTable(table: Table, now: number, clock: Clock): Promise<void> {
  for (const partition of PARTITIONS) await sweepPartition(table, partition, now, clock);
}
