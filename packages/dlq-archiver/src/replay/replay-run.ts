import { expandSettings } from '@holdfast/connections';
import { describeError, errorLine, notify, sleep, telemetry } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { Found } from '../archive/search';
import type { StoredEntry } from '../archive/store';
import { BATCH_BYTES, batches, oneAhead } from '../batches';
import { asksForEdit } from '../edits/edit';
import { RunRecorder } from '../runs/recorder';
import type { Transport } from '../transports/transport';
import type { ReplayCopy } from './copy';
import { routeOf, skipReasonOf, targetOf } from './eligibility';
import { ReplayGuard } from './guard';
import type { ReplayResult, ReplaySettings, ReplayStop } from './options';
import { checkOneSource, isCopy, prepare, searchPatiently, type Prepared } from './reader';
import { ReplaySender } from './sender';
import { Tally } from './tally';

const SENDS_PER_SECOND = 4;
// Several transactions' worth, so that the table works on one while the next is written.
const MAX_SEND = 500;

const ABORTED: ReplayStop = { reason: 'aborted', message: 'The replay was interrupted.' };

type Batch = { rows: [Found, ...Found[]]; prepared?: Prepared[] };

/** One replay, from its search to its result. */
export class ReplayRun {
  private readonly settings: ReplaySettings;
  private readonly tally: Tally;
  private readonly recorder: RunRecorder;
  private readonly sender: ReplaySender;
  private readonly sendSize: number;
  private readonly guards = new Map<string, ReplayGuard>();
  private readonly planned = new Map<string, NonNullable<ReplayResult['targets']>[number]>();
  /** Records that are counted, and wait for their turn. */
  private readonly inHand = new Set<string>();
  /** Records that were sent as canaries before their turn. */
  private readonly early = new Set<string>();
  private position = '';
  private isRecorded = false;
  private isAllCounted = false;
  private stopped: ReplayStop | undefined;
  private sentAt: number;

  constructor(
    settings: ReplaySettings,
    private readonly transportFor: (system: ArchiveEntry['system']) => Transport,
  ) {
    const { archive, filter, target, includeExpired, includeUnknownKey, keepMessageId } = settings;
    const scope = {
      ...filter,
      includeExpired,
      includeUnknownKey,
      keepMessageId,
      edited: asksForEdit(settings),
    };
    this.settings = { ...settings, onCanary: (parked) => this.report(true, parked) };
    this.tally = new Tally(settings.logger);
    this.recorder = new RunRecorder(archive.store.runs, {
      ...settings,
      kind: 'replay',
      filter: scope,
      target: target && expandSettings(target).trim(),
    });
    this.sender = new ReplaySender(this.settings, this.tally, this.recorder);
    this.sendSize = Math.min(Math.ceil(settings.ratePerSecond / SENDS_PER_SECOND), MAX_SEND);
    this.sentAt = settings.runtime.clock.monotonic();
  }

  async run(): Promise<ReplayResult> {
    const guards = (): ReplayGuard[] => [...this.guards.values()];
    let error: { thrown: unknown } | undefined;
    try {
      await checkOneSource(this.settings);
      await this.sendAll();
      await this.sender.marked();
      for (const guard of guards()) this.stopped ??= await guard.finish();
    } catch (thrown) {
      if (!this.stopFor(thrown)) error = { thrown };
    }
    await Promise.allSettled([this.sender.marked(), ...guards().map((one) => one.monitor.idle())]);
    const { totals, editProblems } = this.tally;
    this.noteTotals();
    await this.recorder.end(error ? 'error' : this.stopped?.reason);
    if (error) throw error.thrown;
    const failedAgain = guards().reduce((sum, { monitor }) => sum + monitor.failureCount, 0);
    return {
      ...totals,
      ...(this.isRecorded && { runId: this.recorder.id }),
      ...(failedAgain > 0 && { failedAgain }),
      ...(totals.notEdited > 0 && { editProblems }),
      ...(this.stopped && { stopped: this.stopped }),
      ...(this.settings.dryRun && { targets: [...this.planned.values()] }),
    };
  }

  private async sendAll(): Promise<void> {
    const { dryRun, signal } = this.settings;
    // After a stop the rest is still counted, so that the totals say what is left.
    for await (const batch of oneAhead(this.read())) {
      if (dryRun) this.plan(batch);
      else if (!this.stopped) {
        await this.sendBatch(batch).catch((error: unknown) => {
          if (!this.stopFor(error)) throw error;
        });
      }
      for (const { entry } of batch.rows) this.inHand.delete(entry.id);
      signal.throwIfAborted();
    }
  }

  private async *read(): AsyncGenerator<Batch> {
    const { settings } = this;
    const limits = {
      count: this.sendSize,
      weight: { max: BATCH_BYTES / 2, of: ({ entry }: Found) => entry.sizeBytes },
      keyOf: ({ entry }: Found) => `${entry.source} ${routeOf(entry, settings)}`,
    };
    const needsMessages = !settings.dryRun || asksForEdit(settings);
    for await (const rows of batches(this.sendable(needsMessages), limits)) {
      const prepared = needsMessages && !this.stopped ? await prepare(rows, settings) : undefined;
      yield { rows, prepared };
    }
  }

  private async *sendable(needsMessages: boolean): AsyncGenerator<Found> {
    const { settings, tally } = this;
    // A search that goes on after a failure may meet the same damaged row again.
    const reported = new Set<string>();
    const onUnreadable = (error: Error): void => {
      if (!reported.has(error.message)) tally.unreadable(error);
      reported.add(error.message);
    };
    const options = { onUnreadable, ...(needsMessages && { withMessages: true }) };
    for await (const row of searchPatiently(settings, settings.filter, options)) {
      const { entry } = row;
      if (this.early.has(entry.id)) continue;
      const skipReason = skipReasonOf(entry, settings);
      tally.match(skipReason);
      if (skipReason) continue;
      this.inHand.add(entry.id);
      yield row;
    }
    this.isAllCounted = true;
  }

  /** Counts those that have no copy, and gives the copies. */
  private copiesAmong(prepared: Prepared[]): ReplayCopy[] {
    for (const one of prepared)
      if (!isCopy(one) && !this.early.has(one.entry.id))
        this.tally.settle(one.entry, one.outcome, one.error);
    return prepared.filter(isCopy);
  }

  private plan({ rows, prepared }: Batch): void {
    const [{ entry: first }] = rows;
    const route = routeOf(first, this.settings);
    const added = (prepared ? this.copiesAmong(prepared) : rows).length;
    const count = (this.planned.get(route)?.count ?? 0) + added;
    const queue = targetOf(first, this.settings) as string;
    if (count > 0) this.planned.set(route, { system: first.system, queue, count });
  }

  private async sendBatch({ rows, prepared = [] }: Batch): Promise<void> {
    const [{ entry: first }] = rows;
    const isDue = ({ entry }: ReplayCopy): boolean => !this.early.has(entry.id);
    const guard = this.guardFor(first);
    let copies = this.copiesAmong(prepared).filter(isDue);
    while (copies.length > 0) {
      this.stopped = await guard.check(first);
      if (this.stopped) return;
      copies = copies.filter(isDue);
      const next = copies.splice(0, Math.min(guard.room, this.sendSize));
      this.position = next.at(-1)?.entry.id ?? this.position;
      guard.sent(await this.send(next));
    }
  }

  private guardFor(entry: StoredEntry): ReplayGuard {
    const { settings } = this;
    const route = routeOf(entry, settings);
    const target = targetOf(entry, settings) as string;
    const guard =
      this.guards.get(route) ??
      new ReplayGuard(entry, target, this.transportFor(entry.system), settings, {
        position: () => this.position,
        marked: () => this.sender.marked(),
        sendEarly: (copies) => {
          for (const id of copies.map((copy) => copy.entry.id)) {
            if (!this.inHand.has(id)) this.tally.match();
            this.early.add(id);
          }
          return this.send(copies);
        },
      });
    this.guards.set(route, guard);
    return guard;
  }

  private async send(copies: ReplayCopy[]): Promise<ReplayCopy[]> {
    const entry = copies[0]?.entry;
    if (!entry) return [];
    const { source, system } = entry;
    await this.pace(copies.length);
    for (const copy of copies) this.recorder.sources.add(copy.entry.source);
    const host = this.settings.hostFor(entry);
    if (host) this.recorder.hosts.add(host);
    if (!this.isRecorded) await this.recorder.begin();
    this.isRecorded = true;
    const before = this.tally.totals.sent;
    try {
      const target = targetOf(entry, this.settings) as string;
      return await this.sender.send(copies, target, this.transportFor(system));
    } finally {
      const count = this.tally.totals.sent - before;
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

  /** Until every record has been read, the run would understate how many matched and are left. */
  private noteTotals(): void {
    const { matched, pending, ...settled } = this.tally.totals;
    this.recorder.totals = this.isAllCounted ? { matched, pending, ...settled } : settled;
  }

  private report(waitingForCanary: boolean, parked = 0): void {
    const { onProgress } = this.settings;
    const { totals } = this.tally;
    this.noteTotals();
    if (onProgress)
      notify(onProgress, { ...totals, runId: this.recorder.id, waitingForCanary, parked });
  }

  /** Once something is sent, the caller needs the totals more than an exception. Says whether it stopped. */
  private stopFor(error: unknown): boolean {
    if (this.settings.signal.aborted) this.stopped ??= ABORTED;
    else if (this.tally.totals.sent === 0) return false;
    else this.stopped ??= { reason: 'error', message: errorLine(describeError(error)) };
    return true;
  }
}
