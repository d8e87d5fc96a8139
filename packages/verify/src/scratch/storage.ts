import type { QueueClient } from '@azure/storage-queue';
import { classify } from '@holdfast/classification';
import { hasStatus, queueClient, Table, type Endpoint } from '@holdfast/connections';

import { NotTried } from '../result';
import type { Run } from './run';

type Account = string | Endpoint;

const TIMEOUT_MS = 30_000;
const tableRetries = { maxRetries: 2, retryDelayInMs: 200, maxRetryDelayInMs: 2_000 };
const queueRetries = { maxTries: 3, retryDelayInMs: 250, maxRetryDelayInMs: 1_000 };

export const tableNameOf = (runId: string): string => `holdfastverify${runId}`;

export const openTable = (account: Account, name: string): Table =>
  new Table(account, name, tableRetries);

export const inTime = (): { abortSignal: AbortSignal } => ({
  abortSignal: AbortSignal.timeout(TIMEOUT_MS),
});

function named(account: Account | undefined): Account {
  if (account !== undefined) return account;
  throw new NotTried('not-named', 'Name a storage account (--storage).');
}

/** Creates a run's table and queues when they are first needed, and has them deleted afterwards. */
export class ScratchStorage {
  readonly tableName: string;
  private creatingTable: Promise<Table> | undefined;

  constructor(
    private readonly run: Run,
    private readonly forTables: Account | undefined,
    private readonly forQueues: Account | undefined,
  ) {
    this.tableName = tableNameOf(run.id);
  }

  get tableConnection(): Account {
    return named(this.forTables);
  }

  get queueConnection(): Account {
    return named(this.forQueues);
  }

  table(): Promise<Table> {
    return (this.creatingTable ??= this.createTable());
  }

  /** Never takes over a queue that exists, since it would then delete it. */
  async createQueue(name: string): Promise<QueueClient> {
    const queue = queueClient(this.queueConnection, name, { retryOptions: queueRetries });
    const inUse = new NotTried(
      'in-use',
      `The Storage Queue "${name}" exists already, or is being deleted.`,
    );
    // Creating a queue that exists succeeds, unless its metadata differs.
    const metadata = { run: this.run.id };
    async function removeIfOurs(): Promise<void> {
      if (!(await queue.exists(inTime()))) return;
      const found = await queue.getProperties(inTime());
      if (found.metadata?.run === metadata.run) await queue.deleteIfExists(inTime());
    }
    await this.create(
      `The Storage Queue "${name}"`,
      () => queue.create({ metadata, ...inTime() }),
      removeIfOurs,
    ).catch((error: unknown) => Promise.reject(hasStatus(error, 409) ? inUse : error));
    return queue;
  }

  private async createTable(): Promise<Table> {
    const table = openTable(this.tableConnection, this.tableName);
    await this.create(
      `The table "${this.tableName}"`,
      () => table.create(),
      () => table.connect().deleteTable(inTime()),
    );
    return table;
  }

  private async create(
    what: string,
    create: () => Promise<unknown>,
    remove: () => Promise<unknown>,
  ): Promise<void> {
    try {
      await create();
    } catch (error) {
      // It may exist though its answer was lost.
      if (classify(error).mayHaveSucceeded) this.run.removeLater(what, remove);
      throw error;
    }
    this.run.removeLater(what, remove);
  }
}
