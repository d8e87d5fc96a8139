import {
  describeError,
  log,
  telemetry,
  type Attempt,
  type Logger,
  type LoggerOption,
  type LogLevel,
  type OutageChange,
} from '@holdfast/core';

import { isTryLater } from './decision/action';
import type { Delivery, Outcome } from './ports';

/** The message that a line is about, and where its lines go. */
export interface Subject {
  readonly delivery: Delivery;
  readonly logger?: LoggerOption;
  /** Is bound to the message already, and takes the place of `logger`. */
  readonly ownLog?: Logger;
  /** For code that receives for itself. We never see its successes, so its failures would skew every rate. */
  readonly isCallersOwn?: true;
}

const LINES: Record<Exclude<Outcome['action'], 'complete'>, [LogLevel, string]> = {
  reschedule: ['warn', 'Message failed and will be tried again'],
  park: ['info', 'Message parked without spending an attempt'],
  'dead-letter': ['error', 'Message dead-lettered'],
  abandon: ['info', 'Message given back to the broker'],
  release: ['warn', 'Message lock lost; the broker will deliver it again'],
};

export function attemptOf(delivery: Delivery): Attempt {
  const { system, source, messageId, correlationId, deliveryCount, properties } = delivery;
  const { attempt } = delivery.history;
  return { system, source, messageId, correlationId, attempt, deliveryCount, properties };
}

export function logFields(delivery: Delivery): Record<string, unknown> {
  const { source, messageId, correlationId, history } = delivery;
  return { entity: source, messageId, correlationId, attempt: history.attempt };
}

export function logAbout(subject: Subject, level: LogLevel, fields: object, line: string): void {
  if (subject.isCallersOwn) return;
  if (subject.ownLog) log(subject.ownLog, level, fields, line);
  else log(subject.logger, level, Object.assign(logFields(subject.delivery), fields), line);
}

/** Logs and publishes what became of a delivery. Success writes no line. */
export function report(subject: Subject, outcome: Outcome): Outcome {
  if (subject.isCallersOwn) return outcome;
  const { action, failureKind, error, durationMs = 0 } = outcome;
  const later = isTryLater(outcome) ? outcome : undefined;
  const reason = outcome.action === 'dead-letter' ? outcome.reason : undefined;
  const result = { action, delayMs: later?.delayMs, reason, failureKind, error };

  // Object.assign, since this runs for every message and spreading showed in its profile.
  telemetry.emit(
    Object.assign(attemptOf(subject.delivery), result, { type: 'outcome' as const, durationMs }),
  );
  if (action !== 'complete') {
    const [level, line] = LINES[action];
    logAbout(subject, level, Object.assign(result, { circuit: later?.circuit }), line);
  }
  return outcome;
}

export function logUnsettled(
  subject: Subject,
  { action }: Outcome,
  error: unknown,
  isLockLost: boolean,
): void {
  const fields = { action, error: describeError(error) };
  logAbout(subject, isLockLost ? 'warn' : 'error', fields, 'Message could not be settled');
}

/** For a fault of our own, which must not end the process. If it recurs, the broker dead-letters the message. */
export function logUnprocessed(
  logger: LoggerOption | undefined,
  fields: object,
  error: unknown,
): void {
  const line = 'Message could not be processed, and is given back';
  log(logger, 'error', { ...fields, error: describeError(error) }, line);
}

/** Reports that an outage was detected in a handler, or has ended. */
export function reportOutage(
  { delivery: { source }, logger }: Subject,
  change: OutageChange,
): void {
  telemetry.emit({ type: 'outage', source, ...change });
  const { state: outage, ...details } = change;
  const fields = { entity: source, outage, ...details };
  if (outage === 'ended') log(logger, 'info', fields, 'The outage is over: a message succeeded');
  else log(logger, 'warn', fields, 'Outage detected: messages wait without spending attempts');
}
