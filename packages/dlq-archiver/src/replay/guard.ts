import { classify } from '@holdfast/classification';
import { describeError, errorLine, HoldfastError } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { CopyStatus, Transport } from '../transports/transport';
import { canaryVerdict, describeFailures, type Canary, type Verdict } from './canary';
import type { ReplayCopy } from './copy';
import { routeOf } from './eligibility';
import { FailureMonitor } from './failure-monitor';
import type { ReplaySettings, ReplayStop } from './options';
import { Sampler } from './sampler';

// A second canary only has to tell a few bad messages from a broken consumer, and must rarely be wrong.
const SAMPLE_TOLERANCE = 0.3;

const IF_PEEK_REFUSED: Partial<Record<string, string>> = {
  UnauthorizedAccess: 'Use a key or role that may listen as well as send',
  InvalidOperationError: 'Name a target that forwards neither its messages nor its dead letters',
};

/** What a guard needs of its replay. */
export interface GuardedReplay {
  /** The id of the last record that was dealt with in order. */
  position(): string;
  /** Sends these ahead of their turn, and gives those that went. */
  sendEarly(copies: ReplayCopy[]): Promise<ReplayCopy[]>;
  /** Resolves once all that was sent is marked. */
  marked(): Promise<void>;
}

/**
 * Decides whether one queue may be sent more: first by its canary, then by the failures that come
 * back. Where either looks bad, a second canary from all over the rest has the last word.
 */
export class ReplayGuard {
  readonly monitor: FailureMonitor;
  private readonly sampler: Sampler;
  /** A canary of the next records in order, until its verdict. */
  private canary: (Canary & { isSecond?: boolean }) | undefined;
  private hasBegun = false;

  constructor(
    first: ArchiveEntry,
    private readonly target: string,
    private readonly transport: Transport,
    private readonly settings: ReplaySettings,
    private readonly replay: GuardedReplay,
  ) {
    this.monitor = new FailureMonitor(target, transport, settings);
    this.sampler = new Sampler(routeOf(first, settings), settings);
  }

  /** How many may be sent before the next `check`. */
  get room(): number {
    return this.canary ? this.settings.canary - this.canary.copies.length : Infinity;
  }

  sent(copies: ReplayCopy[]): void {
    this.monitor.sent(copies);
    // A copy that the broker drops as a duplicate would look like one that succeeded.
    this.canary?.copies.push(...copies.filter(({ mayBeRepeat }) => !mayBeRepeat));
  }

  /** Call it before each batch. Gives the reason to stop, if there is one. */
  async check(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    if (!this.hasBegun) await this.begin();
    if (!this.canary) return this.checkFailures(next);
    if (this.room > 0) return undefined;
    const { isSecond } = this.canary;
    const { stop, wereTried } = await this.verdictOf(this.canary);
    this.canary = undefined;
    return stop && wereTried && !isSecond ? this.unlessTheRestIsWell(stop) : stop;
  }

  /** If the canary was all that there was to send, every copy must succeed. */
  async finish(): Promise<ReplayStop | undefined> {
    const { canary } = this;
    if (!canary?.copies.length) return undefined;
    const tolerance = canary.isSecond ? canary.tolerance : 0;
    return (await this.verdictOf({ ...canary, tolerance, isLast: true })).stop;
  }

  private async begin(): Promise<void> {
    const { canary, keepMessageId, maxFailureShare } = this.settings;
    if (keepMessageId) await this.transport.checkKeepsIds(this.target);
    if (canary > 0) this.canary = await this.newCanary(maxFailureShare);
    this.hasBegun = true;
  }

  private async newCanary(tolerance: number): Promise<Canary> {
    const { target } = this;
    const since = new Date(this.settings.runtime.clock.now());
    const watcher = await this.transport.watchFailures(target).catch((error: unknown) => {
      const advice = IF_PEEK_REFUSED[classify(error).reason];
      if (!advice) throw error;
      throw new HoldfastError(
        `A canary cannot be watched in ${target}. ${advice}, or set the canary to 0. (${errorLine(describeError(error))})`,
        { cause: error },
      );
    });
    return { copies: [], target, watcher, since, tolerance };
  }

  private async verdictOf(canary: Canary): Promise<Verdict> {
    await this.replay.marked();
    const verdict = await canaryVerdict(canary, this.settings);
    this.monitor.learn(canary.watcher, verdict.failures);
    this.monitor.excuse();
    return verdict;
  }

  private async checkFailures(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    const { monitor } = this;
    const { maxFailures, maxFailureShare } = this.settings;
    if (maxFailures === 0) return undefined;
    await monitor.keepPolling(next);
    if (maxFailures !== undefined) {
      const recent = monitor.recent();
      return recent.length >= maxFailures ? this.failing(recent) : undefined;
    }
    const cluster = monitor.cluster(maxFailureShare);
    return cluster && this.unlessTheRestIsWell(this.failing(cluster));
  }

  private failing(failures: CopyStatus[]): ReplayStop {
    return {
      reason: 'failures',
      message: `Replayed messages are failing in ${this.target}: ${describeFailures(failures)}. Fix the cause, then replay again.`,
    };
  }

  /** Gives `stop`, unless the failures so far are within the share of all records, and a sample of the rest does well. */
  private async unlessTheRestIsWell(stop: ReplayStop): Promise<ReplayStop | undefined> {
    const { monitor, sampler, replay } = this;
    const { canary: size, maxFailureShare } = this.settings;
    if (size === 0) return stop;
    const sample = await sampler.draw(replay.position(), monitor.sentCount);
    const areFew = monitor.failureCount <= maxFailureShare * (sampler.total ?? 0);
    // Copies that are parked beside one that succeeded show a circuit that has just closed.
    const hasRecovered = stop.reason === 'canary-timeout';
    if (!areFew && !hasRecovered) return stop;

    const canary = await this.newCanary(Math.max(maxFailureShare, SAMPLE_TOLERANCE));
    if (sample.length === 0) {
      // None may be sent ahead of its turn, as in a session queue, so the next in order decide.
      this.canary = { ...canary, isSecond: true };
      return undefined;
    }
    canary.copies = await replay.sendEarly(sample);
    monitor.sent(canary.copies);
    if (canary.copies.length === 0) return stop;
    const second = await this.verdictOf(canary);
    return second.stop && { ...second.stop, reason: stop.reason };
  }
}
