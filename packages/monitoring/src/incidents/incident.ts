import type { Alert, AlertClaims, Clock, Timer } from '@holdfast/core';

import { CauseCounter } from './causes';

/** A problem to report. */
export type Finding = Omit<Alert, 'status' | 'since'>;

export interface IncidentSettings {
  claims: AlertClaims;
  clock: Clock;
  remindAfterMs: number;
  quietMs: number;
  sendAlert(alert: Alert): Promise<boolean>;
  /** Called when there is nothing left to remember about a key. */
  forget(key: string): void;
}

// Limits the writes to the table, however often an incident is raised.
const LONGEST_CLAIM_INTERVAL_MS = 30_000;
// A timer can fire a little early, and the table's quiet time starts after ours.
const CLOSING_MARGIN_MS = 1_000;

/** The state of one alert key. Its steps run in order, so "resolved" is never sent before "firing". */
export class Incident {
  /** Resolves when the steps so far have run. It never rejects. */
  settled: Promise<void> = Promise.resolve();

  private readonly waiting = new Set<'claim' | 'close'>();
  private totals: { count: number; causes: CauseCounter } | undefined;
  private raisedAt = -Infinity;
  private claimedAt = -Infinity;
  private unsent: Pick<Alert, 'status' | 'since'> | undefined;
  private closing: Timer | undefined;
  private closingTitle: string | undefined;

  constructor(
    private finding: Finding,
    /** The settings of the reporter that last used this incident. */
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
    const totals = (this.totals ??= { count: 0, causes: new CauseCounter() });
    totals.count += finding.count ?? 1;
    for (const { cause, count } of finding.causes) totals.causes.add(cause, count);
    this.raise({ ...finding, count: totals.count, causes: totals.causes.top() });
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
    const { claims, remindAfterMs, sendAlert } = this.settings;
    const claim = (await claims.raise(this.finding.key, remindAfterMs)) ?? this.unsent;
    if (!claim) return;
    // We hold the claim, so no other instance sends this alert. If it fails, the next raise sends it.
    const wasSent = await sendAlert({ ...this.finding, status: claim.status, since: claim.since });
    this.unsent = wasSent ? undefined : claim;
  }

  private async close(): Promise<void> {
    if (this.quietLeftMs > 0) return;
    this.closing?.cancel();
    const { finding, closingTitle: title = finding.title } = this;
    const { claims, quietMs, sendAlert, forget } = this.settings;
    this.totals = this.unsent = undefined;
    this.claimedAt = -Infinity;
    const claim = await claims.resolve(finding.key, quietMs);
    if (claim) await sendAlert({ ...finding, title, status: 'resolved', since: claim.since });
    if (this.finding === finding && this.waiting.size === 0) forget(finding.key);
  }
}
