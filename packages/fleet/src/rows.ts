import { createHash } from 'node:crypto';

import type { TableClient } from '@azure/data-tables';
import {
  isConnection,
  isTableName,
  tableClient,
  type TableConnection,
} from '@holdfast/connections';
import { HoldfastError, is, safeText, truncate, type Rules } from '@holdfast/core';

/** Where the fleet keeps what it shares. */
export interface FleetTableOptions {
  connection: TableConnection;
  /** Created at the first write. Default `'holdfastfleet'`. */
  tableName?: string;
}

export const fleetTableRules: Rules<FleetTableOptions> = {
  connection: is.required(isConnection.table),
  tableName: isTableName,
};

export type Columns = Record<string, unknown>;
export type Row = Columns & { name: string; etag: string };

export const FORMAT = 1;
const MAX_NAME_LENGTH = 1_000;

const NOT_FOUND = 404;
const ALREADY_EXISTS = 409;
const CHANGED_SINCE_READ = 412;

/** Gives `undefined` in place of a failure with one of these statuses. */
async function unless<Result>(
  statuses: number[],
  request: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (statuses.includes((error as { statusCode: number }).statusCode)) return undefined;
    throw error;
  }
}

/** A row that this release must neither act on nor overwrite by itself. */
export class UnreadableRowError extends HoldfastError {
  override name = 'UnreadableRowError';

  constructor(row: Row, problem: string) {
    super(`The row for "${safeText(String(row.name), 100)}" cannot be read: ${problem}.`);
  }
}

export function requireKnownFormat(row: Row): void {
  if (row.format === FORMAT) return;
  const format = safeText(String(row.format), 20);
  throw new UnreadableRowError(row, `it has format ${format}, and this release knows ${FORMAT}`);
}

/** One partition of named rows. A conditional write fails if the row has changed since it was read. */
export class Rows {
  private readonly table: TableClient;

  constructor(
    { connection, tableName = 'holdfastfleet' }: FleetTableOptions,
    private readonly partitionKey: string,
  ) {
    // A repeated write would conflict with its own first try, and pass for someone else's.
    this.table = tableClient(connection, tableName, { retryOptions: { maxRetries: 0 } });
  }

  read(name: string, abortSignal: AbortSignal): Promise<Row | undefined> {
    const { partitionKey, rowKey } = this.keysOf(name);
    return unless([NOT_FOUND], this.table.getEntity<Row>(partitionKey, rowKey, { abortSignal }));
  }

  async list(abortSignal: AbortSignal): Promise<Row[]> {
    const queryOptions = { filter: `PartitionKey eq '${this.partitionKey}'` };
    const collect = async (): Promise<Row[]> => {
      const rows: Row[] = [];
      for await (const row of this.table.listEntities<Row>({ queryOptions, abortSignal }))
        rows.push(row);
      return rows;
    };
    return (await unless([NOT_FOUND], collect())) ?? [];
  }

  /** Replaces the row that had `etag`, or without one creates it. Gives the new ETag if it won. */
  async write(
    name: string,
    columns: Columns,
    etag: string | undefined,
    abortSignal: AbortSignal,
  ): Promise<string | undefined> {
    const entity = {
      ...this.keysOf(name),
      format: FORMAT,
      name: truncate(name, MAX_NAME_LENGTH),
      ...columns,
    };
    const request = etag
      ? unless([NOT_FOUND], this.table.updateEntity(entity, 'Replace', { etag, abortSignal }))
      : this.withTable(() => this.table.createEntity(entity, { abortSignal }), abortSignal);
    return (await unless([ALREADY_EXISTS, CHANGED_SINCE_READ], request))?.etag;
  }

  /** Says whether it was this call that removed the row. */
  async remove(name: string, etag: string, abortSignal: AbortSignal): Promise<boolean> {
    const { partitionKey, rowKey } = this.keysOf(name);
    const request = this.table.deleteEntity(partitionKey, rowKey, { etag, abortSignal });
    return (await unless([NOT_FOUND, CHANGED_SINCE_READ], request)) !== undefined;
  }

  // Hashed, because keys forbid characters that names may hold.
  private keysOf(name: string): { partitionKey: string; rowKey: string } {
    const rowKey = createHash('sha256').update(name).digest('hex');
    return { partitionKey: this.partitionKey, rowKey };
  }

  // Only on demand, so that an identity needs no right to create a table that exists.
  private async withTable<Result>(
    request: () => Promise<Result>,
    abortSignal: AbortSignal,
  ): Promise<Result> {
    const result = await unless([NOT_FOUND], request());
    if (result) return result;
    await unless([ALREADY_EXISTS], this.table.createTable({ abortSignal }));
    return request();
  }
}

/** A date column as milliseconds since 1970. */
export function timeIn(row: Row, column: string): number {
  const time = new Date(row[column] as string | Date).getTime();
  if (Number.isNaN(time)) throw new UnreadableRowError(row, `its ${column} is not a date`);
  return time;
}
