import { fingerprint, TroubleLog } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { CopyStatus, FailureWatcher, Transport } from '../transports/transport';
import { recentArchivedFailures } from './archived-failures';
import type { ReplayCopy } from './copy';
import type { ReplaySettings } from './options';

const POLL_EVERY_MS = 500;
const ARCHIVE_REST = { times: 8, longestMs: 5_000 };
const FAILURE_WINDOW_MS = 30_000;
// Fewer failures say nothing of their share.
const FAILURES_IN_A_CLUSTER = 10;

interface Failure extends CopyStatus {
  seenAt: number;
  /** Its place in the order of sending. */
  position: number;
}

// A small integer keeps a long replay's memory down. A rare collision miscounts one failure.
const hashOf = (replayKey: string): number => parseInt(fingerprint([replayKey]).slice(0, 7), 16);

/** Looks, in the background, for failures among what one queue has been sent. */
export class FailureMonitor {
  sentCount = 0;
  private readonly positions = new Map<number, number>();
  private readonly failures = new Map<string, Failure>();
  private readonly trouble: TroubleLog;
  private watcher: FailureWatcher | undefined;
  private polling: Promise<void> | undefined;
  private polled = { at: -Infinity, sentCount: 0 };
  private archiveDueAt = -Infinity;
  private excusedUpTo = 0;

  constructor(
    private readonly target: string,
    private readonly transport: Transport,
    private readonly settings: ReplaySettings,
  ) {
    this.trouble = new TroubleLog(settings.runtime.clock);
  }

  /** How many have been seen to fail, whether or not they succeeded later. */
  get failureCount(): number {
    return this.failures.size;
  }

  sent(copies: ReplayCopy[]): void {
    for (const { replayKey } of copies) this.positions.set(hashOf(replayKey), ++this.sentCount);
  }

  /** Takes over what a canary found, and its watcher if there is none yet. */
  learn(watcher: FailureWatcher, failures: CopyStatus[]): void {
    this.watcher ??= watcher;
    for (const failure of failures) this.note(failure, this.sentCount);
  }

  /** A canary has passed, so what was sent before it makes no cluster any more. */
  excuse(): void {
    this.excusedUpTo = this.sentCount;
  }

  /** Starts a poll if one is due. The first records the end of the queue, and so is awaited. */
  async keepPolling(next: ArchiveEntry): Promise<void> {
    const { clock } = this.settings.runtime;
    if (this.polling || clock.monotonic() - this.polled.at < POLL_EVERY_MS) return;
    const isFirst = !this.watcher && this.polled.at === -Infinity;
    this.polling = this.poll(next);
    if (isFirst) await this.polling;
  }

  /** Resolves once no poll is under way. */
  async idle(): Promise<void> {
    await this.polling;
  }

  /** The failures of the last 30 seconds. */
  recent(): CopyStatus[] {
    const since = this.settings.runtime.clock.monotonic() - FAILURE_WINDOW_MS;
    return [...this.failures.values()].filter(({ seenAt }) => seenAt > since);
  }

  /**
   * Failures that were sent so close together that they exceed the share. Going by the order of
   * sending makes this independent of the rate, and of how far the consumer is behind.
   */
  cluster(share: number): CopyStatus[] | undefined {
    const open = [...this.failures.values()]
      .filter(({ position }) => position > this.excusedUpTo)
      .sort((one, other) => one.position - other.position);
    const isDense = open.some((first, index) => {
      const last = open[index + FAILURES_IN_A_CLUSTER - 1];
      return last && FAILURES_IN_A_CLUSTER / (last.position - first.position + 1) > share;
    });
    return isDense ? open : undefined;
  }

  private note(failure: CopyStatus, position: number | undefined): void {
    if (position === undefined || this.failures.has(failure.id)) return;
    const seenAt = this.settings.runtime.clock.monotonic();
    this.failures.set(failure.id, { ...failure, seenAt, position });
  }

  /** A table that is slow to answer is busy with the replay's own writes, and is asked less often. */
  private async archivedIfDue(sample: ArchiveEntry): Promise<CopyStatus[]> {
    const { target, settings } = this;
    const { clock } = settings.runtime;
    const askedAt = clock.monotonic();
    if (askedAt < this.archiveDueAt) return [];
    const found = await recentArchivedFailures(sample, target, settings.startedAt, settings);
    const restMs = (clock.monotonic() - askedAt) * ARCHIVE_REST.times;
    this.archiveDueAt = askedAt + Math.min(restMs, ARCHIVE_REST.longestMs);
    return found;
  }

  private async poll(sample: ArchiveEntry): Promise<void> {
    const { target, settings } = this;
    try {
      this.watcher ??= await this.transport.watchFailures(target);
      const inQueues = await this.watcher.recentFailures();
      const archived = await this.archivedIfDue(sample);
      const found = [...inQueues, ...archived].filter(({ id }) => !this.failures.has(id));
      const sinceLast = this.sentCount - this.polled.sentCount;
      for (const [index, failure] of found.entries()) {
        // In a Storage Queue nothing marks a replay, so each failure is taken for one that was sent lately.
        const guess = this.sentCount - (sinceLast * index) / found.length;
        const isUnmarked = sample.system === 'storagequeue';
        this.note(failure, isUnmarked ? guess : this.positions.get(hashOf(failure.id)));
      }
    } catch (error) {
      const line = 'The replay cannot check for new failures, and continues unchecked';
      if (!settings.signal.aborted)
        this.trouble.failed(settings.logger, { entity: target }, error, line);
    }
    this.polled = { at: settings.runtime.clock.monotonic(), sentCount: this.sentCount };
    this.polling = undefined;
  }
}
