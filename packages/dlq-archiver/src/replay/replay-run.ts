import { describeError, errorLine, notify, sleep, telemetry } from '@holdfast/core';

import { search } from '../archive/archive';
import type { ArchiveEntry } from '../archive/record';
import type { StoredEntry } from '../archive/store';
import { BATCH_BYTES, batches } from '../batches';
import type { Transport } from '../transports/transport';
import { ReplaySender } from './sender';
import { skipReasonOf, targetOf } from './eligibility';
import { ReplayGuard } from './guard';
import type { ReplayResult, ReplaySettings, ReplayStop, ReplayTotals } from './options';

const BATCHES_PER_SECOND = 4;
const MAX_BATCH = 100;

const ABORTED: ReplayStop = { reason: 'aborted', message: 'The replay was interrupted.' };

/** One replay. Every matched record starts as `pending`, and moves to at most one other total. */
export class ReplayRun {
  private readonly totals: ReplayTotals = {
    matched: 0,
    sent: 0,
    pending: 0,
    expired: 0,
    outcomeUnknown: 0,
    noTarget: 0,
    claimed: 0,
    failed: 0,
  };

  private readonly sender: ReplaySender;
  private readonly guards = new Map<string, ReplayGuard>();
  private readonly planned = new Map<string, NonNullable<ReplayResult['targets']>[number]>();
  private stopped: ReplayStop | undefined;
  private sentAt: number;

  constructor(
    private readonly settings: ReplaySettings,
    private readonly transportFor: (system: ArchiveEntry['system']) => Transport,
  ) {
    this.sender = new ReplaySender(settings, (outcome) => this.count(outcome));
    this.sentAt = settings.runtime.clock.monotonic();
  }

  async run(): Promise<ReplayResult> {
    const { ratePerSecond, dryRun, signal } = this.settings;
    const limits = {
      count: Math.min(Math.ceil(ratePerSecond / BATCHES_PER_SECOND), MAX_BATCH),
      weight: { max: BATCH_BYTES, of: ({ sizeBytes }: StoredEntry) => sizeBytes },
      keyOf: (entry: StoredEntry) => `${entry.source} ${this.routeOf(entry)}`,
    };
    try {
      // After a stop the rest is still counted, so that the totals say what is left.
      for await (const batch of batches(this.sendable(), limits)) {
        if (dryRun) this.plan(batch);
        else if (!this.stopped) await this.sendBatch(batch).catch((error) => this.fail(error));
        if (signal.aborted) this.stopped ??= ABORTED;
        if (signal.aborted) break;
      }
    } catch (error) {
      this.fail(error);
    } finally {
      await Promise.all([...this.guards.values()].map((guard) => guard.idle()));
    }
    return {
      ...this.totals,
      ...(this.stopped && { stopped: this.stopped }),
      ...(dryRun && { targets: [...this.planned.values()] }),
    };
  }

  private async *sendable(): AsyncGenerator<StoredEntry> {
    for await (const entry of search(this.settings.archive.store, this.settings.filter)) {
      this.settings.signal.throwIfAborted();
      const skipReason = skipReasonOf(entry, this.settings);
      this.totals.matched++;
      this.totals[skipReason ?? 'pending']++;
      if (!skipReason) yield entry;
    }
  }

  private plan([first, ...others]: [StoredEntry, ...StoredEntry[]]): void {
    const queue = targetOf(first, this.settings) as string;
    const count = (this.planned.get(this.routeOf(first))?.count ?? 0) + 1 + others.length;
    this.planned.set(this.routeOf(first), { system: first.system, queue, count });
  }

  private async sendBatch(batch: [StoredEntry, ...StoredEntry[]]): Promise<void> {
    const [first] = batch;
    const target = targetOf(first, this.settings) as string;
    const transport = this.transportFor(first.system);
    const guard =
      this.guards.get(this.routeOf(first)) ?? new ReplayGuard(target, transport, this.settings);
    this.guards.set(this.routeOf(first), guard);
    while (batch.length > 0) {
      if (guard.room === 0) this.report(true);
      this.stopped = await guard.check(first);
      if (this.stopped) return;
      const entries = batch.splice(0, guard.room);
      await this.pace(entries.length);
      guard.sent(await this.sendAndReport(entries, target, transport));
    }
  }

  private async sendAndReport(
    ...given: Parameters<ReplaySender['send']>
  ): ReturnType<ReplaySender['send']> {
    const before = this.totals.sent;
    try {
      return await this.sender.send(...given);
    } finally {
      const count = this.totals.sent - before;
      const source = given[0][0]?.source ?? '';
      if (count > 0) telemetry.emit({ type: 'dead-letters', source, action: 'replayed', count });
      this.report(false);
    }
  }

  // Time that was lost to a slow moment or to the canary is not made up in a burst.
  private async pace(count: number): Promise<void> {
    const { ratePerSecond, signal, runtime } = this.settings;
    const now = runtime.clock.monotonic();
    this.sentAt = Math.max(this.sentAt + (count * 1_000) / ratePerSecond, now);
    await sleep(this.sentAt - now, signal, runtime.clock);
  }

  private routeOf(entry: ArchiveEntry): string {
    return `${entry.system} ${targetOf(entry, this.settings)?.toLowerCase()}`;
  }

  private count(outcome: Exclude<keyof ReplayTotals, 'matched' | 'pending'>): void {
    this.totals.pending--;
    this.totals[outcome]++;
  }

  private report(waitingForCanary: boolean): void {
    const { onProgress } = this.settings;
    if (onProgress) notify(onProgress, { ...this.totals, waitingForCanary });
  }

  // Once something is sent, the caller needs the totals more than an exception.
  private fail(error: unknown): void {
    const { signal } = this.settings;
    if (signal.aborted) this.stopped ??= ABORTED;
    else if (this.totals.sent === 0) throw error;
    else this.stopped ??= { reason: 'error', message: errorLine(describeError(error)) };
  }
}
