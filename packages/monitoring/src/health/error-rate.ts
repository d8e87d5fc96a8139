import {
  durationText,
  errorLine,
  type AlertCause,
  type AttemptResult,
  type Clock,
} from '@holdfast/core';

import { holdfastCommand } from '../commands';
import { isRequestedWait } from '../results';
import { CauseCounter, foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';

/** When too many attempts are failing. */
export interface ErrorRateOptions {
  /** The share of failed attempts above which it alerts. Default 0.1. */
  threshold?: number;
  /** Default 15 minutes. */
  windowMs?: number;
  /** With fewer attempts in the window, no alert starts. Default 20. */
  minAttempts?: number;
}

const SLICES = 15;

interface Slice {
  index: number;
  attempts: number;
  types: CauseCounter;
  causes: CauseCounter;
}

// Neither says anything about the handler: the host was stopping, or had no time left for it.
const wasCutShort = ({ action, failureKind = 'interrupted' }: AttemptResult): boolean =>
  failureKind === 'not-started' || (action === 'abandon' && failureKind === 'interrupted');

function merged(counters: CauseCounter[]): AlertCause[] {
  const all = new CauseCounter();
  for (const { cause, count } of counters.flatMap((counter) => counter.top(Infinity)))
    all.add(cause, count);
  return all.top();
}

/** The share of one source's attempts that failed in this process, over a sliding window. */
export class ErrorRate {
  private readonly settings: Required<ErrorRateOptions>;
  private slices: Slice[] = [];
  private latest = { line: '', cause: '' };
  private wasUnhealthy = false;

  constructor(
    private readonly source: string,
    { threshold = 0.1, windowMs = 900_000, minAttempts = 20 }: ErrorRateOptions,
    private readonly clock: Clock,
  ) {
    this.settings = { threshold, windowMs, minAttempts };
  }

  record(result: AttemptResult): void {
    if (wasCutShort(result) || isRequestedWait(result)) return;
    const slice = this.currentSlice();
    slice.attempts++;
    if (result.action === 'complete') return;
    const { error = { type: result.reason ?? result.failureKind ?? 'LockLost', message: '' } } =
      result;
    slice.types.add(error.type);
    // An outage repeats one text, and folding it is the most costly step.
    const line = errorLine(error);
    if (line !== this.latest.line) this.latest = { line, cause: foldCause(line) };
    slice.causes.add(this.latest.cause);
  }

  check(): HealthCheckResult {
    const { threshold, windowMs, minAttempts } = this.settings;
    this.currentSlice();
    const attempts = this.slices.reduce((sum, slice) => sum + slice.attempts, 0);
    const failures = this.slices.reduce((sum, slice) => sum + slice.types.total, 0);
    const rate = attempts === 0 ? 0 : failures / attempts;
    // Backoff lowers traffic during an outage, and few attempts must not be taken for recovery.
    this.wasUnhealthy = rate > threshold && (attempts >= minAttempts || this.wasUnhealthy);

    const errorTypes = merged(this.slices.map((slice) => slice.types));
    const byType = errorTypes.map(({ cause, count }) => `${cause} ${count}`).join(', ');
    const share = `${Number((rate * 100).toFixed(1))}% of ${attempts} attempts`;
    return {
      check: 'error-rate',
      subject: this.source,
      status: this.wasUnhealthy ? 'unhealthy' : 'healthy',
      summary: `${this.source}: ${share} failed within ${durationText(windowMs)}${byType && ` (${byType})`}`,
      scope: 'instance',
      count: failures,
      causes: merged(this.slices.map((slice) => slice.causes)),
      errorTypes,
      nextCommand: holdfastCommand('status', '--source', this.source),
    };
  }

  private currentSlice(): Slice {
    const index = Math.floor(this.clock.monotonic() / (this.settings.windowMs / SLICES));
    const latest = this.slices.at(-1);
    if (latest?.index === index) return latest;
    const slice = { index, attempts: 0, types: new CauseCounter(), causes: new CauseCounter() };
    this.slices = [...this.slices.filter((older) => older.index > index - SLICES), slice];
    return slice;
  }
}
