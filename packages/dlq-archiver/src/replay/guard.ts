import { classify } from '@holdfast/classification';
import { describeError, errorLine, HoldfastError, TroubleLog, type Clock } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { FailureWatcher, CopyStatus, Transport } from '../transports/transport';
import { canaryVerdict, describeFailures } from './canary';
import type { ReplayCopy } from './sender';
import { recentArchivedFailures } from './archived-failures';
import type { ReplaySettings, ReplayStop } from './options';

const POLL_EVERY_MS = 500;
const FAILURE_WINDOW_MS = 30_000;

const IF_PEEK_REFUSED: Partial<Record<string, string>> = {
  UnauthorizedAccess: 'Use a key or role that may listen as well as send',
  InvalidOperationError: 'Name a target that forwards neither its messages nor its dead letters',
};

/** Decides whether one queue may be sent more: first by its canary, then by the failures that come back. */
export class ReplayGuard {
  private canaries: ReplayCopy[] | undefined;
  private watcher: FailureWatcher | undefined;
  private readonly replayKeys = new Set<string>();
  private readonly failures = new Map<string, CopyStatus & { seenAt: number }>();
  private readonly clock: Clock;
  private readonly trouble: TroubleLog;
  private polling: Promise<void> | undefined;
  private polledAt = -Infinity;

  constructor(
    private readonly target: string,
    private readonly transport: Transport,
    private readonly settings: ReplaySettings,
  ) {
    this.clock = settings.runtime.clock;
    this.trouble = new TroubleLog(this.clock);
    if (settings.canary > 0) this.canaries = [];
  }

  /** How many may be sent before the next `check`. */
  get room(): number {
    return this.canaries ? this.settings.canary - this.canaries.length : Infinity;
  }

  sent(copies: ReplayCopy[]): void {
    for (const { replayKey } of copies) this.replayKeys.add(replayKey);
    // A copy that the broker drops as a duplicate would look like one that succeeded.
    this.canaries?.push(...copies.filter(({ mayBeRepeat }) => !mayBeRepeat));
  }

  /** Call it before each batch. Gives the reason to stop, if there is one. */
  async check(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    const { canaries, target, settings } = this;
    if (!canaries) return this.checkFailures(next);
    this.watcher ??= await this.canaryWatcher();
    if (this.room > 0) return undefined;
    this.canaries = undefined;
    return canaryVerdict(canaries, target, this.watcher, settings);
  }

  /** Resolves once no poll is under way. */
  async idle(): Promise<void> {
    await this.polling;
  }

  private canaryWatcher(): Promise<FailureWatcher> {
    return this.transport.watchFailures(this.target).catch((error: unknown) => {
      const advice = IF_PEEK_REFUSED[classify(error).reason];
      if (!advice) throw error;
      throw new HoldfastError(
        `A canary cannot be watched in ${this.target}. ${advice}, or set the canary to 0. (${errorLine(describeError(error))})`,
        { cause: error },
      );
    });
  }

  private async checkFailures(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    const { maxFailures } = this.settings;
    if (maxFailures === 0) return undefined;
    if (!this.polling && this.clock.monotonic() - this.polledAt >= POLL_EVERY_MS) {
      // The first poll records the end of the queue, so it must come before the first send.
      const isFirst = !this.watcher && this.polledAt === -Infinity;
      this.polling = this.poll(next);
      if (isFirst) await this.polling;
    }
    const since = this.clock.monotonic() - FAILURE_WINDOW_MS;
    // Only this replay's failures count. In a Storage Queue nothing marks them, so every failure counts.
    const isOurs = (id: string): boolean =>
      next.system === 'storagequeue' || this.replayKeys.has(id);
    const recent = [...this.failures.values()].filter(
      ({ id, seenAt }) => seenAt > since && isOurs(id),
    );
    if (recent.length < maxFailures) return undefined;
    return {
      reason: 'failures',
      message: `Replayed messages are failing in ${this.target}: ${describeFailures(recent)}. Mend the cause, then replay again.`,
    };
  }

  private async poll(sample: ArchiveEntry): Promise<void> {
    const { target, settings } = this;
    try {
      this.watcher ??= await this.transport.watchFailures(target);
      const inQueues = await this.watcher.recentFailures();
      for (const failure of [
        ...inQueues,
        ...(await recentArchivedFailures(sample, target, settings)),
      ]) {
        if (!this.failures.has(failure.id))
          this.failures.set(failure.id, { ...failure, seenAt: this.clock.monotonic() });
      }
    } catch (error) {
      const line = 'The replay cannot look for failures, and goes on without';
      this.trouble.failed(settings.logger, { entity: target }, error, line);
    }
    this.polledAt = this.clock.monotonic();
    this.polling = undefined;
  }
}
