import type { ServiceBusConnection } from '@holdfast/connections';
import { checkOptions, notify, OptionError, withMessage } from '@holdfast/core';
import type { ReceivedMessage } from '@holdfast/recovery';
import { readCounters, sourceOfCounters, type SdkMessage } from '@holdfast/service-bus';

import { checkFilter, type ArchiveFilter } from '../archive/filter';
import { factsOf, ownerOf, senderView, type Place } from '../dead-letter';
import { Links, type PeekedQueue } from '../namespace/links';
import { countOf, findSources, type FoundSource } from '../namespace/sources';
import { identified, matcherOf, type Identified } from '../peek/matcher';
import { peekRules, sourceNames, type PeekOptions } from '../peek/peek';
import {
  cursorOf,
  pagesOf,
  positionAt,
  queuesFrom,
  sightingOf,
  type Position,
  type Sighting,
} from '../peek/scan';

/** The options of `listRetries`. */
export interface ListRetriesOptions extends Omit<
  PeekOptions,
  'connection' | 'filter' | 'onProblem'
> {
  connection: ServiceBusConnection;
  /** As for the archive, with `since` and `until` on the last failure. A copy has no error to filter by. */
  filter?: ArchiveFilter;
}

/** A scheduled copy that holdfast sent, and that is not yet due. */
export interface WaitingRetry {
  /** The id that its record gets if it is cancelled. */
  id: string;
  source: string;
  /** The queue in which it waits. */
  queue: string;
  /** The id that it was first sent with. */
  messageId: string;
  correlationId?: string;
  /** The attempt that it will be. */
  attempt: number;
  dueAt: Date;
  /** When the original was enqueued. */
  enqueuedAt: Date;
  firstFailedAt?: Date;
  expiresAt?: Date;
  cursor: string;
  message: ReceivedMessage;
}

export interface WaitingCopy extends Sighting {
  entry: Identified;
  attempt: number;
  dueAt: number;
  sequenceNumber: NonNullable<SdkMessage['sequenceNumber']>;
}

const RETRY_CANCELLED = 'RetryCancelled';
const COPY_ID = /^[\da-f]{32}$/;
const ERROR_FILTERS = ['reason', 'errorType', 'errorText', 'cause', 'status'];

const { onProblem, ...listRules } = peekRules;
export const retryRules = listRules;

/** An activated copy still reads `scheduled`, so only its time shows that it waits. */
export function waitsUntil({ state, scheduledEnqueueTimeUtc }: SdkMessage): number | undefined {
  const dueAt = scheduledEnqueueTimeUtc?.getTime() ?? 0;
  return state === 'scheduled' && dueAt > Date.now() ? dueAt : undefined;
}

/** A user's own message may carry a copy's properties along, but then under another id or to another queue. */
function isOurCopy({ place, message }: Sighting): boolean {
  const writer = sourceOfCounters(message);
  const isRetryQueue = place.source !== place.foundIn.toLowerCase();
  return (
    COPY_ID.test(message.messageId) &&
    writer === (isRetryQueue ? place.source : ownerOf(message, place))
  );
}

function waitingCopyOf(place: Place, peeked: SdkMessage): WaitingCopy | undefined {
  const dueAt = waitsUntil(peeked);
  if (dueAt === undefined) return undefined;
  const seen = sightingOf(place, peeked);
  if (!isOurCopy(seen)) return undefined;
  const { history, enqueuedAt } = readCounters(seen.message, ownerOf(seen.message, place));
  const entry = identified(seen, {
    ...factsOf(seen.message, place),
    reason: RETRY_CANCELLED,
    attempts: history.attempt - 1 || undefined,
    // Not the time of cancelling: it is part of the id, which must be the same if that is run again.
    deadLetteredAt: new Date(history.lastFailedAt ?? history.firstFailedAt ?? enqueuedAt),
  });
  return {
    ...seen,
    entry,
    dueAt,
    attempt: history.attempt,
    sequenceNumber: peeked.sequenceNumber!,
  };
}

function queueOf(source: FoundSource, links: Links): PeekedQueue {
  if (source.system === 'storagequeue') {
    throw new OptionError(
      `In a Storage Queue such as "${source.name}", a message waits by being hidden, and cannot be listed, hurried or cancelled. It comes back by itself.`,
    );
  }
  if (source.copyQueue) return links.queue(source, source.copyQueue);
  throw new OptionError(
    `The retries of ${source.name} wait in its retry queue. Name that queue as the source.`,
  );
}

/** A queue that forwards cannot be peeked at, and has no worker to leave a copy in it. */
const mayHoldCopies = (source: FoundSource): boolean =>
  countOf(source, ({ scheduled, forwardTo }) => (forwardTo ? 0 : scheduled)) !== 0;

/** The queues in which the retries of the options' source wait. */
export async function retryQueues(
  owner: string,
  options: ListRetriesOptions,
  links: Links,
): Promise<PeekedQueue[]> {
  const names = sourceNames(options);
  const sources = await findSources(owner, names, options);
  return sources
    .filter((source) => names || mayHoldCopies(source))
    .map((source) => queueOf(source, links));
}

export function checkRetryFilter(owner: string, filter: ArchiveFilter = {}): ArchiveFilter {
  const [name] =
    Object.entries(filter).find(([key, value]) => value && ERROR_FILTERS.includes(key)) ?? [];
  if (name === undefined) return checkFilter(owner, filter);
  throw new OptionError(
    `${owner}: a waiting retry has no error or status, so it cannot be filtered by ${name}.`,
  );
}

/** The broker cannot filter a peek, so this reads each queue whole. */
export async function* waitingCopies(
  queues: PeekedQueue[],
  filter: ArchiveFilter,
  scan: Pick<ListRetriesOptions, 'signal' | 'onScan' | 'onUnsearched'> & { after?: Position },
): AsyncGenerator<WaitingCopy> {
  const isMatch = matcherOf({ ...filter, ignoreArchivedAt: true }, scan);
  let count = 0;
  for (const queue of queuesFrom(queues, scan.after)) {
    for await (const page of pagesOf(queue, scan)) {
      count += page.length;
      if (scan.onScan) notify(scan.onScan, count);
      for (const peeked of page) {
        const copy = waitingCopyOf(queue.place, peeked);
        if (copy && isMatch(copy.entry, copy)) yield copy;
      }
    }
  }
}

/** Streams the copies that wait for their next try, in the order in which they were scheduled. It changes nothing. */
export async function* listRetries(options: ListRetriesOptions): AsyncGenerator<WaitingRetry> {
  const owner = 'listRetries';
  checkOptions(owner, options, retryRules);
  const filter = checkRetryFilter(owner, options.filter);
  const scan = { ...options, after: positionAt(owner, options.after) };
  const links = new Links(options.connection, options.logger);
  try {
    for await (const copy of waitingCopies(
      await retryQueues(owner, options, links),
      filter,
      scan,
    )) {
      const { id, source, messageId, correlationId, enqueuedAt, firstFailedAt, expiresAt } =
        copy.entry;
      yield {
        id,
        source,
        queue: copy.place.foundIn,
        messageId,
        correlationId,
        attempt: copy.attempt,
        dueAt: new Date(copy.dueAt),
        enqueuedAt,
        firstFailedAt,
        expiresAt,
        cursor: cursorOf(copy),
        message: senderView(copy.message, copy.place),
      };
    }
  } catch (error) {
    throw withMessage(error);
  } finally {
    await links.close();
  }
}
