import type { QueueConnection } from '@holdfast/connections';
import { HoldfastError, type AlertCause } from '@holdfast/core';
import type { DeadLetterCounter } from '@holdfast/service-bus';
import { PoisonQueueReader } from '@holdfast/storage-queue';

import { CauseCounter, foldCause } from '../incidents/causes';

/** The dead letters in one place. With `isPartial` there may be more. */
export interface Reading {
  count: number;
  isPartial: boolean;
  causes: AlertCause[];
}

/** Counts dead letters, at least far enough to tell whether there are more than `threshold`. */
export type Reader = (threshold: number, signal: AbortSignal) => Promise<Reading>;

/** The part of an archive that the check reads. */
export interface CountableArchive {
  countUnresolved(source: string, limit: number): Promise<number>;
}

const MIN_ARCHIVE_COUNTED = 1_000;
const MAX_PEEKED = 1_000;
const REASONS_SAMPLED = 50;

const allFor = (cause: string, count: number): AlertCause[] =>
  count > 0 ? [{ cause, count }] : [];

export function archiveReader(archive: CountableArchive, source: string): Reader {
  return async (threshold) => {
    const limit = Math.max(threshold + 1, MIN_ARCHIVE_COUNTED);
    const count = await archive.countUnresolved(source, limit);
    return {
      count,
      isPartial: count >= limit,
      causes: allFor('Archived and not yet resolved', count),
    };
  };
}

export function poisonQueueReader(connection: QueueConnection, queueName: string): Reader {
  return async () => {
    const count = await new PoisonQueueReader(connection, queueName).count();
    return { count, isPartial: false, causes: allFor('In the poison queue', count) };
  };
}

function topCauses(reasons: string[]): AlertCause[] {
  const causes = new CauseCounter();
  for (const reason of reasons) causes.add(foldCause(reason));
  return causes.top();
}

export function deadLetterQueueReader(counter: DeadLetterCounter): Reader {
  return async (threshold, signal) => {
    const count = await counter.runtimeCount();
    if (count !== undefined) {
      // The count is of use without reasons: a Manage-only role, for one, cannot peek.
      const sample =
        count > threshold ? await counter.peekReasons(REASONS_SAMPLED, signal).catch(() => []) : [];
      const note = count > sample.length ? ` (among the oldest ${sample.length})` : '';
      const causes = topCauses(sample).map((top) => ({ ...top, cause: top.cause + note }));
      return { count, isPartial: false, causes };
    }

    const limit = Math.min(threshold + 1, MAX_PEEKED);
    const reasons = await counter.peekReasons(limit, signal);
    const isPartial = reasons.length >= limit;
    if (isPartial && limit <= threshold) {
      throw new HoldfastError(
        'There are more than can be counted by peeking. Give the connection Manage rights, or lower the threshold.',
      );
    }
    return { count: reasons.length, isPartial, causes: topCauses(reasons) };
  };
}
