// Whether a message survives its retries.

import { handlerShareOf } from '@holdfast/functions';
import type { RecoverySettings } from '@holdfast/recovery';

import { inWords } from '../durations';
import type { EntitySettings } from '../inspect';
import { heldMsOf } from './locks';
import { onSettings, type Check, type EntityFinding, type Setup } from '../setup';

// A message that crashes the process is recognised on its third delivery.
const FEWEST_DELIVERIES = 3;
const AMPLE_DELIVERIES = 5;
const USUAL_DELIVERIES = 10;

const DAY_MS = 86_400_000;
const HIGHEST_DRAW = 1 - Number.EPSILON;
const MOST_RETRIES_SUMMED = 1_000;

/** The longest time from a message's first failure to its last attempt. */
function retrySpanMs({ maxAttempts, backoff, maxAgeMs }: RecoverySettings): number {
  const summed = Math.min(maxAttempts - 1, MOST_RETRIES_SUMMED);
  let spanMs = 0;
  let delayMs: number | undefined;
  for (let retry = 1; retry <= summed; retry++) {
    delayMs = backoff.delayMs(retry, delayMs, HIGHEST_DRAW);
    spanMs += delayMs;
  }
  return Math.min(spanMs + (maxAttempts - 1 - summed) * (delayMs ?? 0), maxAgeMs);
}

// In an app of several processes a session's message waits by being abandoned, which uses a delivery.
function tooFewForSessions(settings: EntitySettings, setup: Setup): EntityFinding | undefined {
  const { sessions, host, policy } = setup;
  if (!sessions || !host?.hasSeveralProcesses) return undefined;
  const { maxDeliveryCount } = settings;
  const invocationMs = handlerShareOf(Math.min(host.functionTimeoutMs, heldMsOf(settings, setup)));
  const deliveriesIn = (ms: number): number => Math.ceil(ms / invocationMs);
  if (maxDeliveryCount >= deliveriesIn(retrySpanMs(policy))) return undefined;
  const forMaxAge = deliveriesIn(policy.maxAgeMs);
  return {
    severity: 'error',
    problem: `MaxDeliveryCount is ${maxDeliveryCount}. The app has several processes, where a session that waits may use a delivery every ${inWords(invocationMs)}, so the broker dead-letters its message before the retries are over.`,
    fix: `Run one process, or raise it to ${forMaxAge}, which also covers an outage.`,
    flags: `--max-delivery-count ${forMaxAge}`,
  };
}

// A crash uses a delivery of every message in a batch, and blaming the right one can take eight.
function tooFewForSessionBatch(
  { maxDeliveryCount }: EntitySettings,
  { sessions, cardinality }: Setup,
): EntityFinding | undefined {
  if (!sessions || cardinality !== 'many' || maxDeliveryCount >= USUAL_DELIVERIES) return undefined;
  return {
    severity: maxDeliveryCount < FEWEST_DELIVERIES ? 'error' : 'warning',
    problem: `MaxDeliveryCount is ${maxDeliveryCount}, so a message that crashes the process can take the rest of its session's batch to the dead-letter queue.`,
    fix: `Raise it to ${USUAL_DELIVERIES}.`,
    flags: `--max-delivery-count ${USUAL_DELIVERIES}`,
  };
}

export const deliveryLimit: Check = onSettings((settings, setup) => {
  const { maxDeliveryCount } = settings;
  const forSessions = tooFewForSessions(settings, setup) ?? tooFewForSessionBatch(settings, setup);
  if (forSessions || maxDeliveryCount >= AMPLE_DELIVERIES) return forSessions;
  const failures =
    maxDeliveryCount === 1
      ? 'one crash, restart or lost lock'
      : `${maxDeliveryCount} crashes, restarts or lost locks`;
  return {
    severity: maxDeliveryCount < FEWEST_DELIVERIES ? 'error' : 'warning',
    problem: `MaxDeliveryCount is ${maxDeliveryCount}, so the broker dead-letters a good message after ${failures}.`,
    fix: 'Raise it to 10. Attempts are limited by retry.maxAttempts, not by this.',
    flags: '--max-delivery-count 10',
  };
});

export const lifetime: Check = onSettings(({ timeToLiveMs }, { policy }) => {
  const spanMs = retrySpanMs(policy);
  if (timeToLiveMs >= spanMs) return undefined;
  const days = Math.ceil(policy.maxAgeMs / DAY_MS) + 1;
  return {
    severity: 'error',
    problem: `Messages live for ${inWords(timeToLiveMs)}, but their retries span up to ${inWords(spanMs)}. A longer outage than that lifetime expires them.`,
    fix: `Raise the lifetime to ${days} days, which also covers parking, or shorten the retries.`,
    flags: `--default-message-time-to-live P${days}D`,
  };
});

export const expiry: Check = onSettings(({ deadLettersOnExpiry, timeToLiveMs }) => {
  if (deadLettersOnExpiry) return undefined;
  const allExpire = timeToLiveMs !== Infinity;
  return {
    severity: allExpire ? 'error' : 'warning',
    problem: allExpire
      ? `A message that waits for ${inWords(timeToLiveMs)} expires and is dropped silently.`
      : 'A message whose sender gave it a lifetime is dropped silently when it expires.',
    fix: 'Turn on dead-lettering on expiry.',
    flags: '--enable-dead-lettering-on-message-expiration true',
  };
});
