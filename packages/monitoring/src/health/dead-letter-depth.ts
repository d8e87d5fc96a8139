import {
  describeError,
  errorLine,
  HoldfastError,
  telemetry,
  type AlertCause,
} from '@holdfast/core';
import { timeout } from '@holdfast/policies';

import { holdfastCommand } from '../commands';
import { CauseCounter, foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';
import type { DeadLetterQueues } from './dead-letter-queue';

/** When too many dead letters are waiting. */
export interface DeadLetterDepthOptions {
  /** The number of dead letters above which it alerts. Default 100. */
  threshold?: number;
}

/** The part of an archive that the check reads. */
export interface CountableArchive {
  countUnresolved(source: string, limit: number): Promise<number>;
}

/** What one place holds. With `isPartial` it may hold more. */
interface Reading {
  count: number;
  isPartial: boolean;
  causes: AlertCause[];
  failure?: string;
}

const MAX_PEEKED = 1_000;
const REASONS_SAMPLED = 50;
const MIN_ARCHIVE_COUNTED = 1_000;
const READ_TIMEOUT_MS = 30_000;

/** The dead letters of one source that nobody has dealt with: in its queues, and in the archive. */
export class DeadLetterDepth {
  private readonly threshold: number;

  constructor(
    private readonly source: string,
    private readonly queues: DeadLetterQueues | undefined,
    private readonly archive: CountableArchive | undefined,
    options: DeadLetterDepthOptions,
  ) {
    this.threshold = options.threshold ?? 100;
  }

  /** Never rejects: what cannot be read makes the status `unknown`. */
  async check(): Promise<HealthCheckResult> {
    const { source, queues, archive, threshold } = this;
    const [queued, archived] = await Promise.all([
      queues && this.read('queue', (signal) => this.readQueues(queues, signal)),
      archive && this.read('archive', () => this.readArchive(archive)),
    ]);
    const readings = [queued, archived].filter((reading) => reading !== undefined);
    const count = readings.reduce((sum, reading) => sum + reading.count, 0);
    const failure = readings.find((reading) => reading.failure)?.failure;
    const isUnknown = failure !== undefined && count <= threshold;
    const amount = readings.some(({ isPartial }) => isPartial) ? `at least ${count}` : count;
    const places = queued && archived?.count ? `, ${archived.count} of them in the archive` : '';
    return {
      check: 'dead-letter-depth',
      subject: source,
      status: isUnknown ? 'unknown' : count > threshold ? 'unhealthy' : 'healthy',
      summary: isUnknown
        ? `${source}: the dead letters cannot be counted`
        : `${source}: ${amount} dead letters are waiting${places} (the limit is ${threshold})`,
      scope: 'fleet',
      count: isUnknown ? undefined : count,
      causes: isUnknown
        ? [{ cause: failure, count: 1 }]
        : readings.flatMap(({ causes }) => causes).sort((one, other) => other.count - one.count),
      nextCommand: holdfastCommand('dlq', 'stats', '--source', source),
    };
  }

  private async read(
    location: 'queue' | 'archive',
    reader: (signal: AbortSignal) => Promise<Reading>,
  ): Promise<Reading> {
    try {
      const reading = await timeout({ ms: READ_TIMEOUT_MS }).execute(({ signal }) =>
        reader(signal),
      );
      const { source } = this;
      telemetry.emit({ type: 'dead-letter-depth', source, location, count: reading.count });
      return reading;
    } catch (error) {
      const failure = foldCause(errorLine(describeError(error)));
      return { count: 0, isPartial: true, causes: [], failure };
    }
  }

  private async readQueues(queues: DeadLetterQueues, signal: AbortSignal): Promise<Reading> {
    const reasons = new CauseCounter();
    const count = await queues.count();
    if (count !== undefined) {
      // The count stands without them: a Manage-only role, for one, cannot peek.
      if (count > this.threshold)
        await queues.peek(reasons, REASONS_SAMPLED, signal).catch(() => {});
      const causes = reasons.top().map(({ cause, count: seen }) => ({
        cause: count > reasons.total ? `${cause} (among the oldest ${reasons.total})` : cause,
        count: seen,
      }));
      return { count, isPartial: false, causes };
    }

    const limit = Math.min(this.threshold + 1, MAX_PEEKED);
    await queues.peek(reasons, limit, signal);
    const isPartial = reasons.total >= limit;
    if (isPartial && limit <= this.threshold) {
      throw new HoldfastError(
        'There are more than can be counted by peeking. Give the connection Manage rights, or lower the threshold.',
      );
    }
    return { count: reasons.total, isPartial, causes: reasons.top() };
  }

  private async readArchive(archive: CountableArchive): Promise<Reading> {
    const limit = Math.max(this.threshold + 1, MIN_ARCHIVE_COUNTED);
    const count = await archive.countUnresolved(this.source, limit);
    const causes = count > 0 ? [{ cause: 'Archived and not yet resolved', count }] : [];
    return { count, isPartial: count >= limit, causes };
  }
}
