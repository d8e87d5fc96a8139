import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

import { TableClient } from '@azure/data-tables';
import { tableInbox } from 'holdfast/inbox';

export type RunOnce = (key: string, work: () => Promise<string>) => Promise<unknown>;

const LATENCY_MS = 5;

/** A client whose requests are counted, and each take 5 ms longer. */
export function distantTable(
  connectionString: string,
  tableName: string,
): { table: TableClient; sent: { requests: number } } {
  const table = TableClient.fromConnectionString(connectionString, tableName, {
    allowInsecureConnection: true,
  });
  const sent = { requests: 0 };
  table.pipeline.addPolicy({
    name: 'distance',
    async sendRequest(request, next) {
      sent.requests++;
      await sleep(LATENCY_MS);
      return next(request);
    },
  });
  return { table, sent };
}

export const holdfast = (table: TableClient): RunOnce => tableInbox({ connection: table }).once;

/** The design of AWS Powertools: insert a claim, then update it. A duplicate reads the result. */
export const singleRequests =
  (table: TableClient): RunOnce =>
  async (key, work) => {
    const keys = { partitionKey: createHash('md5').update(key).digest('hex'), rowKey: '' };
    const expiresAt = new Date(Date.now() + 3_600_000);
    try {
      await table.createEntity({ ...keys, state: 'running', expiresAt });
    } catch (error) {
      if ((error as { statusCode?: number }).statusCode !== 409) throw error;
      const row = await table.getEntity<{ result: string }>(keys.partitionKey, keys.rowKey);
      return JSON.parse(row.result);
    }
    const result = await work();
    const finished = { ...keys, state: 'finished', expiresAt, result: JSON.stringify(result) };
    await table.updateEntity(finished, 'Replace');
    return result;
  };
