import type {
  GetTableEntityOptions,
  TableClient,
  TableServiceClientOptions,
  TransactionAction,
  UpdateMode,
} from '@azure/data-tables';
import { HoldfastError, withMessage } from '@holdfast/core';
import { timeout } from '@holdfast/policies';

import { addressOf, type Address } from './address';
import type { TableConnection } from './connection';
import { tableClient } from './storage';

// The SDK sets no limit of its own, and would wait for ever on a silent server.
const REQUEST_TIMEOUT_MS = 30_000;
const MAX_PAGE_SIZE = 1_000;

export type RowKeys = { partitionKey: string; rowKey: string };
export type Row = RowKeys & Record<string, unknown>;

export type OnResponse = GetTableEntityOptions['onResponse'];

export interface Query {
  /** An OData condition. Put every value in it through `odataLiteral`. */
  filter: string;
  select?: string[];
}

export const odataLiteral = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  statuses.includes((error as { statusCode?: number } | null)?.statusCode ?? 0);

/** For `catch`: an error with one of these statuses becomes `undefined`. */
export const unlessStatus =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!hasStatus(error, ...statuses)) throw error;
  };

/** The requests to one table, each with a time limit. To readers, a missing table is an empty one. */
export class Table {
  readonly account: Address | undefined;
  private readonly timeLimit = timeout({ ms: REQUEST_TIMEOUT_MS });
  private client: TableClient | undefined;

  /** If the SDK retries a write whose answer was lost, the retry conflicts with the first try. */
  constructor(
    private readonly connection: TableConnection,
    private readonly name: string,
    private readonly retryOptions: TableServiceClientOptions['retryOptions'],
  ) {
    // A bad connection is refused here, and not mistaken later for a table that is down.
    this.account = addressOf(connection, 'table');
  }

  /** Loads the SDK and makes the client. Otherwise the first request does so. */
  connect(): TableClient {
    const { connection, name, retryOptions } = this;
    return (this.client ??= tableClient(connection, name, { retryOptions }));
  }

  async exists(signal?: AbortSignal): Promise<boolean> {
    const query = { filter: "PartitionKey eq ''", select: ['RowKey'] };
    return (await this.page(query, 1, undefined, signal)) !== undefined;
  }

  create(signal?: AbortSignal): Promise<void> {
    return this.request((client, options) => client.createTable(options), signal);
  }

  /** Runs `write`, and creates the table only if that fails, so an identity needs no right to create one that exists. */
  async createIfMissing<Result>(
    write: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    try {
      return await write();
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      await this.create(signal).catch(unlessStatus(409));
      return write();
    }
  }

  get(
    keys: RowKeys,
    select?: string[],
    signal?: AbortSignal,
    onResponse?: OnResponse,
  ): Promise<Row | undefined> {
    const { partitionKey, rowKey } = keys;
    return this.request(
      (client, options) =>
        client.getEntity<Row>(partitionKey, rowKey, {
          ...options,
          queryOptions: { select },
          onResponse,
        }),
      signal,
    ).catch(unlessStatus(404));
  }

  /** A page can be empty though more follow, so only a missing token ends the query. */
  async *query(query: Query, pageSize = MAX_PAGE_SIZE, signal?: AbortSignal): AsyncGenerator<Row> {
    let token: string | undefined;
    do {
      const page = await this.page(query, Math.min(pageSize, MAX_PAGE_SIZE), token, signal);
      yield* page ?? [];
      token = page?.continuationToken;
    } while (token);
  }

  page(
    queryOptions: Query,
    maxPageSize: number,
    continuationToken?: string,
    signal?: AbortSignal,
  ): Promise<(Row[] & { continuationToken?: string }) | undefined> {
    return this.request(async (client, options) => {
      const rows = client.listEntities<Row>({ ...options, queryOptions });
      return (await rows.byPage({ maxPageSize, continuationToken }).next()).value as Row[];
    }, signal).catch(unlessStatus(404));
  }

  /** Gives the new row's ETag, or nothing after a conflict. */
  async insert(row: Row, signal?: AbortSignal): Promise<string | undefined> {
    const response = await this.request(
      (client, options) => client.createEntity(row, options),
      signal,
    ).catch(unlessStatus(409));
    return response?.etag;
  }

  /** Writes the row, whatever is there. */
  async put(row: Row, signal?: AbortSignal): Promise<void> {
    await this.request((client, options) => client.upsertEntity(row, 'Replace', options), signal);
  }

  /** Gives the new ETag, or nothing if the row has changed or gone. */
  async update(
    row: Row,
    mode: UpdateMode,
    etag: string,
    signal?: AbortSignal,
  ): Promise<string | undefined> {
    const response = await this.request(
      (client, options) => client.updateEntity(row, mode, { ...options, etag }),
      signal,
    ).catch(unlessStatus(404, 412));
    return response?.etag;
  }

  /** Says whether it was this call that deleted the row. */
  async delete(keys: RowKeys, etag?: string, signal?: AbortSignal): Promise<boolean> {
    const { partitionKey, rowKey } = keys;
    const response = await this.request(
      (client, options) => client.deleteEntity(partitionKey, rowKey, { ...options, etag }),
      signal,
    ).catch(unlessStatus(404, 412));
    return response !== undefined;
  }

  /** Gives each row's new ETag. The SDK drops the ETag of a delete, so use `delete` where it matters. */
  async transact(actions: TransactionAction[], signal?: AbortSignal): Promise<string[]> {
    const { subResponses } = await this.request(
      (client, options) => client.submitTransaction(actions, options),
      signal,
    );
    // The answer is 202 whatever became of the rows, and the SDK throws only for an error in JSON.
    const statuses = subResponses.map(({ status }) => status);
    if (statuses.filter((status) => status < 300).length !== actions.length) {
      throw new HoldfastError(
        `Table Storage did not confirm a transaction of ${actions.length} rows. Its statuses: ${[...new Set(statuses)].join(', ') || 'none'}.`,
      );
    }
    return subResponses.map(({ etag }) => etag?.trim() ?? '');
  }

  private request<Result>(
    send: (client: TableClient, options: { abortSignal: AbortSignal }) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.timeLimit
      .execute((call) => send(this.connect(), { abortSignal: call.signal }), signal)
      .catch((error: unknown) => Promise.reject(withMessage(error)));
  }
}
