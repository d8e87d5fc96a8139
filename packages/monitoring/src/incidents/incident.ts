import type { Alert, AlertClaims, Clock, Timer } from '@holdfast/core';

import { CauseCounter } from './causes';

/** What is wrong at this moment. */
export type Finding = Omit<Alert, 'status' | 'since'>;

export interface IncidentSettings {
  claims: AlertClaims;
  clock: Clock;
  remindAfterMs: number;
  quietMs: number;
  announce(alert: Alert): Promise<boolean>;
  /** Called when there is nothing left to remember about a key. */
  forget(key: string): void;
}

// However often an incident is raised, the table hears of it no more often than it must.
const LONGEST_CLAIM_INTERVAL_MS = 30_000;
// A timer can fire a little early, and the table's quiet time starts after ours.
const CLOSING_MARGIN_MS = 1_000;

/** The life of one alert key. Its steps run one after another, so a closing never overtakes. */
export class Incident {
  /** Resolves when the steps so far have run. It never rejects. */
  settled: Promise<void> = Promise.resolve();

  private readonly waiting = new Set<'claim' | 'close'>();
  private tally: { count: number; causes: CauseCounter } | undefined;
  private raisedAt = -Infinity;
  private claimedAt = -Infinity;
  private unsent: Pick<Alert, 'status' | 'since'> | undefined;
  private closing: Timer | undefined;
  private closingTitle: string | undefined;

  constructor(
    private finding: Finding,
    /** Those of the reporter that last spoke of it. */
    public settings: IncidentSettings,
  ) {}

  raise(finding: Finding): void {
    const { clock, quietMs, remindAfterMs } = this.settings;
    this.closing?.cancel();
    this.closingTitle = undefined;
    this.finding = finding;
    this.raisedAt = clock.monotonic();
    const intervalMs = Math.min(LONGEST_CLAIM_INTERVAL_MS, quietMs / 4, remindAfterMs / 4);
    if (this.raisedAt - this.claimedAt < intervalMs) return;
    this.claimedAt = this.raisedAt;
    this.enqueue('claim');
  }

  add(finding: Finding): void {
    const tally = (this.tally ??= { count: 0, causes: new CauseCounter() });
    tally.count += finding.count ?? 1;
    for (const { cause, count } of finding.causes) tally.causes.add(cause, count);
    this.raise({ ...finding, count: tally.count, causes: tally.causes.top() });
    this.closeAfter(this.settings.quietMs);
  }

  clear(title = this.closingTitle): void {
    this.closingTitle = title;
    if (this.quietLeftMs > 0) this.closeAfter(this.quietLeftMs);
    else this.enqueue('close');
  }

  private get quietLeftMs(): number {
    return this.raisedAt + this.settings.quietMs - this.settings.clock.monotonic();
  }

  private closeAfter(delayMs: number): void {
    this.closing?.cancel();
    this.closing = this.settings.clock.setTimer(() => this.clear(), delayMs + CLOSING_MARGIN_MS);
  }

  private enqueue(step: 'claim' | 'close'): void {
    if (this.waiting.has(step)) return;
    this.waiting.add(step);
    this.settled = this.settled.then(() => {
      this.waiting.delete(step);
      return this[step]();
    });
  }

  private async claim(): Promise<void> {
    const { claims, remindAfterMs, announce } = this.settings;
    const claim = (await claims.raise(this.finding.key, remindAfterMs)) ?? this.unsent;
    if (!claim) return;
    // No other instance will speak in our place, so what was not sent goes with the next raise.
    const wasSent = await announce({ ...this.finding, status: claim.status, since: claim.since });
    this.unsent = wasSent ? undefined : claim;
  }

  private async close(): Promise<void> {
    if (this.quietLeftMs > 0) return;
    this.closing?.cancel();
    const { finding, closingTitle: title = finding.title } = this;
    const { claims, quietMs, announce, forget } = this.settings;
    this.tally = this.unsent = undefined;
    this.claimedAt = -Infinity;
    const claim = await claims.resolve(finding.key, quietMs);
    if (claim) await announce({ ...finding, title, status: 'resolved', since: claim.since });
    if (this.finding === finding && this.waiting.size === 0) forget(finding.key);
  }
}
