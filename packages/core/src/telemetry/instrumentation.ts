import type { ErrorDescription } from '../text/error-text';
import { Emitter, notify } from '../async/events';
import type { KeyTag } from '../policy/owner';

/** One run of a handler on one message. */
export interface Attempt {
  system: 'servicebus' | 'storagequeue';
  /** A queue's name, or `topic/subscriptions/name`. */
  source: string;
  messageId: string;
  correlationId?: string;
  attempt: number;
  /** The broker's count, from 1. */
  deliveryCount: number;
  /** The sender's properties, which carry the trace context. */
  properties: Readonly<Record<string, unknown>>;
}

/** What was decided for a delivery. */
export interface AttemptResult {
  action: 'complete' | 'reschedule' | 'park' | 'dead-letter' | 'abandon' | 'release';
  delayMs?: number;
  /** The dead-letter reason. */
  reason?: string;
  /** The classifier's kind, when the handler failed. */
  failureKind?: string;
  error?: ErrorDescription;
}

/** An outage was detected in a handler, or has ended. */
export type OutageChange =
  { state: 'began'; error?: ErrorDescription } | { state: 'ended'; durationMs: number };

/** Something that happened, for whoever monitors this process. */
export type TelemetryEvent =
  | ({ type: 'outcome'; durationMs: number } & Attempt & AttemptResult)
  | {
      type: 'retry';
      name?: string;
      keyed?: KeyTag;
      attempt: number;
      delayMs: number;
      error: unknown;
      /** The call's signal, which tells whose call it is. */
      signal?: AbortSignal;
    }
  | {
      type: 'circuit';
      name: string;
      keyed?: KeyTag;
      state: 'closed' | 'open' | 'half-open' | 'isolated';
      /** The failure that opened it, when it was one of this instance's calls. */
      error?: unknown;
    }
  | { type: 'rate-limited'; name: string; keyed?: KeyTag; retryAfterMs: number }
  | { type: 'hedge'; name?: string; keyed?: KeyTag; result: 'won' | 'lost' | 'skipped' }
  | {
      type: 'chaos';
      name?: string;
      keyed?: KeyTag;
      when: 'before' | 'after';
      fault: 'error' | 'latency';
    }
  | { type: 'keyed'; name: string; change: 'evicted' | 'overflowed' }
  | ({ type: 'outage'; source: string } & OutageChange)
  | { type: 'worker'; source: string; state: 'failing'; error: ErrorDescription }
  | { type: 'worker'; source: string; state: 'running' | 'stopped' }
  | { type: 'dead-letters'; source: string; action: string; count: number }
  | { type: 'dead-letter-depth'; source: string; location: 'queue' | 'archive'; count: number };

/** The name of the retry policy that sends alerts. Listeners skip it: it is not the app's traffic. */
export const ALERT_RETRY_NAME = 'holdfast.alerts';

/** The packages publish here, and do not know who listens. */
export const telemetry = new Emitter<TelemetryEvent>();

/** Runs handlers inside something of its own, such as a span. */
export interface Instrumentation {
  /** Calls `run` before it returns. What it returns or throws is ignored. */
  aroundAttempt(attempt: Attempt, run: () => Promise<AttemptResult>): unknown;
}

let installed: Instrumentation | undefined;

export function setInstrumentation(instrumentation: Instrumentation | undefined): void {
  installed = instrumentation;
}

/** Calls `run` exactly once and returns its result, whatever the instrumentation does. */
export function instrumented<Result extends AttemptResult>(
  attempt: Attempt,
  run: () => Promise<Result>,
): Promise<Result> {
  if (!installed) return run();
  let running: Promise<Result> | undefined;
  const runOnce = (): Promise<Result> => (running ??= run());
  notify((instrumentation) => instrumentation.aroundAttempt(attempt, runOnce), installed);
  return runOnce();
}
