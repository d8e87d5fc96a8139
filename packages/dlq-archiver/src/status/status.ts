import { addressOf, isConnection } from '@holdfast/connections';
import { checkOptions, is, notify, OptionError, withMessage, type Rules } from '@holdfast/core';
import { timeout } from '@holdfast/policies';

import { isArchive, type Archive } from '../archive/archive';
import type { ArchiveEntry } from '../archive/record';
import { mapFewAtOnce } from '../batches';
import { Links } from '../namespace/links';
import { isMissingEntity, problemText } from '../namespace/problem';
import {
  deadLettersIn,
  findSources,
  isSourceName,
  namedSource,
  type FoundSource,
} from '../namespace/sources';
import {
  countByPeeking,
  listedStatus,
  readDeadLetters,
  readStorageQueue,
  topCauses,
} from './queues';
import type { EntityStatus, NamespaceStatus, StatusOptions } from './types';

const OWNER = 'namespaceStatus';
// On the Standard tier each peeked message costs one of the namespace's 1,000 credits a second.
const PEEKS = { inAll: 1_000, fewest: 8, most: 250 };
const READ_TIMEOUT_MS = 30_000;
const MAX_PROBLEMS = 10;
const PROGRESS_EVERY = 1_000;

const rules: Rules<StatusOptions> = {
  connection: isConnection.serviceBus,
  queueConnection: isConnection.queue,
  archive: isArchive,
  sources: is.listOf(isSourceName),
  maxArchived: is.integer(1),
  signal: is.signal,
  onProgress: is.function,
  logger: is.logger,
};

const severityOf = ({ dead, archived, problems, waiting, active }: EntityStatus): number[] => [
  (dead?.count ?? 0) + (archived?.count ?? 0),
  problems.length,
  waiting?.count ?? 0,
  active?.count ?? 0,
];

function worstFirst(one: EntityStatus, other: EntityStatus): number {
  const theirs = severityOf(other);
  const differences = severityOf(one).map((ours, index) => theirs[index]! - ours);
  return differences.find(Boolean) ?? one.source.localeCompare(other.source);
}

async function sourcesOf({
  connection,
  queueConnection,
  sources,
  signal,
}: StatusOptions): Promise<FoundSource[]> {
  if (connection && !sources) return findSources(OWNER, undefined, { connection, signal });
  const named = (sources ?? []).map((name) => namedSource(OWNER, name));
  const onBus = connection ? named.filter(({ storageQueue }) => !storageQueue) : [];
  const inStorage = named
    .filter((one) => !onBus.includes(one))
    .map((one) => (one.queueName ? { storageQueue: one.queueName } : one));
  if (
    !sources ||
    (inStorage.length > 0 && !queueConnection) ||
    inStorage.some((one) => one.topicName)
  )
    throw new OptionError(
      `${OWNER}: give a connection for Service Bus, and a queueConnection for Storage Queues.`,
    );
  return [
    ...(connection ? await findSources(OWNER, onBus, { connection, signal }) : []),
    ...(queueConnection
      ? await findSources(OWNER, inStorage, { connection: queueConnection })
      : []),
  ];
}

/** One reading of a namespace. What fails for one entity is noted there, and the rest go on. */
class StatusReading {
  private readonly entities = new Map<string, EntityStatus>();
  private readonly problems: string[] = [];

  constructor(
    private readonly sources: FoundSource[],
    private readonly options: StatusOptions,
  ) {
    for (const source of sources) this.entities.set(source.name, listedStatus(source));
  }

  get status(): NamespaceStatus {
    const { connection, archive } = this.options;
    return {
      namespace: connection && addressOf(connection, 'serviceBus')?.name,
      account: archive?.store.account?.name,
      entities: [...this.entities.values()].sort(worstFirst),
      problems: [...this.problems],
    };
  }

  report(): void {
    if (this.options.onProgress) notify(this.options.onProgress, this.status);
  }

  async readQueues(): Promise<void> {
    const { connection, logger, signal } = this.options;
    const unread = this.sources.filter((source) => deadLettersIn(source) !== 0);
    const limit = Math.max(
      PEEKS.fewest,
      Math.min(PEEKS.most, Math.floor(PEEKS.inAll / unread.length)),
    );
    const links = new Links(connection!, logger);
    try {
      await mapFewAtOnce(unread, async (source) => {
        // The time limit also lets the signal end the wait for a peek, which the SDK would not.
        const found = await timeout({ ms: READ_TIMEOUT_MS })
          .execute(() => this.readSource(source, links, limit), signal)
          .catch((error: unknown) => ({ problems: [problemText(error)] }));
        signal?.throwIfAborted();
        this.update(source.name, found);
      });
    } finally {
      await links.close();
    }
  }

  async readArchive(archive: Archive): Promise<void> {
    try {
      const { sources, signal } = this.options;
      const stored = (await archive.sources({ signal })).filter(
        (source) => !sources || this.entities.has(source),
      );
      for (const source of this.entities.keys())
        if (!stored.includes(source))
          this.set(source, { archived: { count: 0, isPartial: false } });
      await mapFewAtOnce(stored, (source) => this.countArchived(archive, source));
    } catch (error) {
      this.problems.push(`The archive could not be read. ${problemText(error)}`);
    }
  }

  private async readSource(
    source: FoundSource,
    links: Links,
    limit: number,
  ): Promise<Partial<EntityStatus>> {
    const { queueConnection } = this.options;
    const readings = await Promise.allSettled(
      source.system === 'storagequeue'
        ? [readStorageQueue(queueConnection!, source.name)]
        : [
            readDeadLetters(source, links, limit),
            ...(source.info ? [] : [countByPeeking(source, links, limit)]),
          ],
    );
    const errors = readings.flatMap((one) =>
      one.status === 'rejected' ? [one.reason as unknown] : [],
    );
    const found = readings.map((one) => (one.status === 'fulfilled' ? one.value : {}));
    const status = Object.assign(
      { problems: [...new Set(errors.map(problemText))] },
      ...found,
    ) as Partial<EntityStatus>;
    // An alert names its source without saying which service has it.
    const mayBeInStorage =
      queueConnection && source.options.queueName && errors.some(isMissingEntity);
    return mayBeInStorage
      ? readStorageQueue(queueConnection, source.name).catch(() => status)
      : status;
  }

  private async countArchived(archive: Archive, source: string): Promise<void> {
    const { connection, signal, maxArchived = 10_000 } = this.options;
    const host = connection && addressOf(connection, 'serviceBus')?.host;
    const showCount = (count: number): void =>
      this.update(source, { archived: { count, isPartial: true } });
    const onUnreadable = ({ message }: Error): void => {
      if (this.problems.length < MAX_PROBLEMS) this.problems.push(message);
    };
    async function* entries(): AsyncGenerator<ArchiveEntry> {
      let count = 0;
      for await (const entry of archive.list(
        { source, status: 'archived' },
        { signal, onUnreadable },
      )) {
        // Two namespaces can share an archive, and have queues of one name.
        if (entry.system === 'servicebus' && host && entry.host && entry.host !== host) continue;
        yield entry;
        if (++count === maxArchived) return;
        if (count % PROGRESS_EVERY === 0) showCount(count);
      }
    }
    const archivedCauses = await topCauses(entries());
    const count = archivedCauses?.sampled ?? 0;
    if (count > 0 || this.entities.has(source))
      this.update(source, {
        archived: { count, isPartial: count === maxArchived },
        archivedCauses,
      });
  }

  private set(source: string, found: Partial<EntityStatus>): void {
    const known = this.entities.get(source) ?? {
      source,
      kind: 'archive',
      readAt: new Date(),
      problems: [],
    };
    this.entities.set(source, { ...known, ...found });
  }

  private update(source: string, found: Partial<EntityStatus>): void {
    this.set(source, found);
    this.report();
  }
}

/** Each entity's counts and top causes, worst first. It locks nothing and changes nothing. */
export async function namespaceStatus(options: StatusOptions): Promise<NamespaceStatus> {
  checkOptions(OWNER, options, rules);
  try {
    const reading = new StatusReading(await sourcesOf(options), options);
    reading.report();
    await Promise.all([
      reading.readQueues(),
      options.archive && reading.readArchive(options.archive),
    ]);
    options.signal?.throwIfAborted();
    return reading.status;
  } catch (error) {
    throw withMessage(error);
  }
}
