import { notify, telemetry } from '@holdfast/core';
import {
  CauseCounter,
  foldCause,
  holdfastCommand,
  incidentReporter,
  type IncidentReporter,
} from '@holdfast/monitoring';

import type { DeadLetterFacts } from '../archive/record';
import { causeOf } from '../dead-letter';
import { NOTHING, type DrainResult, type DrainSettings } from './options';

export type DrainOutcome = 'archived' | 'retried' | 'rescheduled' | 'discarded';

// An alert waits for the drain's end so as to carry the whole count, but no longer than this.
const ALERT_WITHIN_MS = 20_000;

/** Keeps a drain's totals, and tells telemetry, the caller and the alert channel. */
export class DrainReporter {
  readonly totals: DrainResult = { ...NOTHING };

  private readonly incidents: IncidentReporter;
  private readonly incident: { key: string; title: string };
  private unreported = new CauseCounter();
  private unreportedSince = Infinity;

  constructor(
    private readonly source: string,
    private readonly options: DrainSettings,
  ) {
    const { alerts, alertClaims: claims, logger } = options;
    this.incident = { key: `dead-letters:${source}`, title: `New dead letters in ${source}` };
    this.incidents = incidentReporter({ alerts, claims, logger });
  }

  add(outcome: DrainOutcome, letters: DeadLetterFacts[]): void {
    if (letters.length === 0) return;
    this.totals[outcome] += letters.length;
    const { source } = this;
    telemetry.emit({ type: 'dead-letters', source, action: outcome, count: letters.length });
    if (this.options.onProgress) notify(this.options.onProgress, { ...this.totals });
    if (outcome === 'archived') this.addCauses(letters.map(causeOf));
  }

  /** Adds to the next alert. */
  addCauses(causes: string[]): void {
    // An outage repeats one text thousands of times, and folding it is not free.
    const folded = new Map([...new Set(causes)].map((cause) => [cause, foldCause(cause)]));
    for (const cause of causes) this.unreported.add(folded.get(cause) ?? cause);
    const now = this.options.runtime.clock.monotonic();
    this.unreportedSince = Math.min(this.unreportedSince, now);
    if (now - this.unreportedSince > ALERT_WITHIN_MS) this.report();
  }

  report(): void {
    const { source, unreported } = this;
    if (unreported.total === 0) return;
    this.unreported = new CauseCounter();
    this.unreportedSince = Infinity;
    this.incidents.add({
      ...this.incident,
      count: unreported.total,
      causes: unreported.top(),
      scope: 'instance',
      nextCommand: holdfastCommand('dlq', 'stats', '--source', source),
    });
  }

  async finish(): Promise<void> {
    this.report();
    // Closes an incident that an earlier drain raised, once it has been quiet for long enough.
    this.incidents.clear(this.incident.key, this.incident.title);
    await this.incidents.flush();
  }
}
