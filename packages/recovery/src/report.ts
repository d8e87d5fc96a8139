import { describeError, log, telemetry, type Logger, type LogLevel } from '@holdfast/core';

import { isTryLater } from './decision/action';
import { logFields } from './handler/context';
import { attemptOf, givenBack, type Delivery, type Outcome } from './delivery';

const LINES: Record<Exclude<Outcome['action'], 'complete'>, [LogLevel, string]> = {
  reschedule: ['warn', 'Message failed and will be tried again'],
  park: ['info', 'Message parked without spending an attempt'],
  'dead-letter': ['error', 'Message dead-lettered'],
  abandon: ['info', 'Message given back to the broker'],
  release: ['warn', 'Message lock lost; the broker will deliver it again'],
};

/** Logs and publishes what became of a delivery. Success writes no line. */
export function report(delivery: Delivery, outcome: Outcome, logger: Logger | undefined): void {
  const { action, failureKind, error, durationMs = 0 } = outcome;
  const delayMs = isTryLater(outcome) ? outcome.delayMs : undefined;
  const reason = outcome.action === 'dead-letter' ? outcome.reason : undefined;
  const result = { action, delayMs, reason, failureKind, error };

  // Object.assign, since this runs for every message and spreading showed in its profile.
  telemetry.emit(
    Object.assign(attemptOf(delivery), result, { type: 'outcome' as const, durationMs }),
  );
  if (action === 'complete') return;
  const [level, line] = LINES[action];
  log(logger, level, Object.assign(logFields(delivery), result), line);
}

/** Logs why an outcome could not be carried out, and gives the one that stands in its place. */
export function unsettled(
  delivery: Delivery,
  intended: Outcome,
  error: unknown,
  logger: Logger | undefined,
): Outcome {
  const fields = { ...logFields(delivery), action: intended.action, error: describeError(error) };
  log(logger, 'error', fields, 'Message could not be settled');
  return givenBack(delivery, intended);
}
