import { createHash } from 'node:crypto';

import {
  isConnection,
  isTableName,
  odataLiteral,
  Table,
  type OnResponse,
  type RowKeys,
  type TableConnection,
} from '@holdfast/connections';
import { HoldfastError, is, safeText, truncate, type Rules } from '@holdfast/core';

/** The table that holds the state shared between instances. */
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
const PAGE_SIZE = 1_000;
const MAX_NAME_LENGTH = 1_000;

/** A row that is damaged, or of a later release. */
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

/** Reads a row whose content its users can rebuild. Damage is returned, so that the next write replaces it. */
export function readOrDamage<Content>(
  row: Row,
  read: (row: Row) => Content,
): Content | UnreadableRowError {
  try {
    requireKnownFormat(row);
    return read(row);
  } catch (error) {
    const isOfLaterRelease = Number(row.format) > FORMAT;
    if (isOfLaterRelease || !(error instanceof UnreadableRowError)) throw error;
    return error;
  }
}

/** What circuits need of `Rows`. */
export type RowStore = Pick<Rows, 'read' | 'list' | 'write'>;

/** One partition of named rows. A conditional write fails if the row has changed since it was read. */
export class Rows {
  private readonly table: Table;

  constructor(
    { connection, tableName = 'holdfastfleet' }: FleetTableOptions,
    private readonly partitionKey: string,
  ) {
    // A retried write would conflict with its own first try, and look like another instance's.
    this.table = new Table(connection, tableName, { maxRetries: 0 });
    // Loading the SDK must not use up the short time that a breaker waits for its first read.
    this.table.connect();
  }

  read(name: string, signal: AbortSignal, onResponse?: OnResponse): Promise<Row | undefined> {
    return this.table.get(this.keysOf(name), undefined, signal, onResponse) as Promise<
      Row | undefined
    >;
  }

  async list(signal: AbortSignal): Promise<Row[]> {
    const filter = `PartitionKey eq ${odataLiteral(this.partitionKey)}`;
    const rows: Columns[] = [];
    for await (const row of this.table.query({ filter }, undefined, signal)) rows.push(row);
    return rows as Row[];
  }

  /** One page of the rows that the service has stamped at or after `sinceMs`, or of all. */
  async page(
    sinceMs: number | undefined,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<{ rows: Row[]; token?: string }> {
    const conditions = [`PartitionKey eq ${odataLiteral(this.partitionKey)}`];
    if (sinceMs) conditions.push(`Timestamp ge datetime'${new Date(sinceMs).toISOString()}'`);
    const page = await this.table.page(
      { filter: conditions.join(' and ') },
      PAGE_SIZE,
      token,
      signal,
    );
    const rows: Columns[] = page ?? [];
    return { rows: rows as Row[], token: page?.continuationToken };
  }

  /** Replaces the row that had `etag`, or without one creates it. Gives the new ETag if it won. */
  write(
    name: string,
    columns: Columns,
    etag: string | undefined,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const row = {
      ...this.keysOf(name),
      format: FORMAT,
      name: truncate(name, MAX_NAME_LENGTH),
      ...columns,
    };
    return etag
      ? this.table.update(row, 'Replace', etag, signal)
      : this.table.createIfMissing(() => this.table.insert(row, signal), signal);
  }

  /** Says whether it was this call that removed the row. */
  remove(name: string, etag: string, signal: AbortSignal): Promise<boolean> {
    return this.table.delete(this.keysOf(name), etag, signal);
  }

  // Hashed, because keys forbid characters that names may hold.
  keysOf(name: string): RowKeys {
    const rowKey = createHash('sha256').update(name).digest('hex');
    return { partitionKey: this.partitionKey, rowKey };
  }
}

/** A date column as milliseconds since 1970. */
export function timeIn(row: Row, column: string): number {
  const time = new Date(row[column] as string | Date).getTime();
  if (Number.isNaN(time)) throw new UnreadableRowError(row, `its ${column} is not a date`);
  return time;
}
