import { describeError, errorLine, telemetry, withMessage } from '@holdfast/core';
import { timeout } from '@holdfast/policies';

import { holdfastCommand } from '../commands';
import { foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';
import { archiveReader, type CountableArchive, type Reader, type Reading } from './readers';

/** When too many dead letters are waiting. */
export interface DeadLetterDepthOptions {
  /** The number of dead letters above which it alerts. Default 100. */
  threshold?: number;
}

/** A source of messages. */
export interface MonitoredSource {
  name: string;
  /** Counts its dead-letter queue, if there is a connection. */
  queue?: Reader;
  /** The command that moves its dead letters into the archive. */
  archiveCommand: string;
  /** The command that checks its set-up. */
  doctorCommand?: string;
}

const READ_TIMEOUT_MS = 30_000;

/** The dead letters of one source that nobody has dealt with: in its queues, and in the archive. */
export class DeadLetterDepth {
  private readonly threshold: number;
  private readonly readers: { queue?: Reader; archive?: Reader };

  constructor(
    private readonly source: MonitoredSource,
    archive: CountableArchive | undefined,
    options: DeadLetterDepthOptions,
  ) {
    this.threshold = options.threshold ?? 100;
    this.readers = {
      queue: source.queue,
      archive: archive && archiveReader(archive, source.name),
    };
  }

  /** Never rejects: what cannot be read makes the status `unknown`. */
  async check(): Promise<HealthCheckResult> {
    const { threshold } = this;
    const source = this.source.name;
    const [queued, archived] = await Promise.all([this.read('queue'), this.read('archive')]);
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
      nextCommand: this.nextCommand(isUnknown, (queued?.count ?? 0) > count / 2),
    };
  }

  private nextCommand(isUnknown: boolean, isMostlyQueued: boolean): string {
    const { name, archiveCommand, doctorCommand } = this.source;
    if (isUnknown && doctorCommand) return doctorCommand;
    // The other commands see only what is in the archive.
    return isMostlyQueued ? archiveCommand : holdfastCommand('dlq', 'stats', '--source', name);
  }

  private async read(
    location: 'queue' | 'archive',
  ): Promise<(Reading & { failure?: string }) | undefined> {
    const reader = this.readers[location];
    if (!reader) return undefined;
    try {
      const reading = await timeout({ ms: READ_TIMEOUT_MS }).execute(({ signal }) =>
        reader(this.threshold, signal),
      );
      const source = this.source.name;
      telemetry.emit({ type: 'dead-letter-depth', source, location, count: reading.count });
      return reading;
    } catch (error) {
      const failure = foldCause(errorLine(describeError(withMessage(error))));
      return { count: 0, isPartial: true, causes: [], failure };
    }
  }
}
