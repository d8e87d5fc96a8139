// Whether a message stays locked for as long as it is handled.

import { handlerShareOf } from '@holdfast/functions';

import { inWords } from '../durations';
import type { EntitySettings } from '../inspect';
import { onSettings, type Check, type EntityFinding, type Setup } from '../setup';

// A call to the broker may take 20 s, and renewal starts only 10 s before a lock ends.
const SHORTEST_SAFE_LOCK_MS = 30_000;

/** How long a function holds a message. A worker renews its locks without limit. */
export const heldMsOf = ({ lockMs }: EntitySettings, { host, cardinality }: Setup): number =>
  Math.max(lockMs, host?.lockRenewalMs(cardinality) ?? (cardinality === 'many' ? 0 : Infinity));

function tooShortForHandler(settings: EntitySettings, setup: Setup): EntityFinding | undefined {
  const { host, handlerMs, cardinality } = setup;
  const heldMs = heldMsOf(settings, setup);
  const isBatch = cardinality === 'many';
  const fix = isBatch
    ? "Raise the lock duration, to 5 minutes at most, or take single messages: a batch's locks are not renewed."
    : 'In host.json, raise extensions.serviceBus.maxAutoLockRenewalDuration 30 seconds above that time.';
  const kept = `A lock is kept for ${inWords(heldMs)}`;

  if (handlerMs !== undefined) {
    const shareMs = handlerShareOf(heldMs);
    if (handlerMs < shareMs) return undefined;
    const problem = `${kept}, so a handler is cut short after ${inWords(shareMs)}, and spends an attempt. Yours may run for ${inWords(handlerMs)}.`;
    return { severity: 'error', problem, fix };
  }
  if (!host || isBatch || host.functionTimeoutMs <= heldMs) return undefined;
  const { functionTimeoutMs: runMs } = host;
  const limit = runMs === Infinity ? 'without limit' : `for ${inWords(runMs)}`;
  const problem = `${kept}, but the function may run ${limit}. A slower handler is cut short, and spends an attempt.`;
  return { severity: 'warning', problem, fix };
}

function tooShortForSessionBatch(
  settings: EntitySettings,
  setup: Setup,
): EntityFinding | undefined {
  const { host, handlerMs, sessions, cardinality } = setup;
  if (!host || !handlerMs || !sessions || cardinality !== 'many') return undefined;
  const key = 'extensions.serviceBus.maxMessageBatchSize';
  const size = host.count(key) ?? 1_000;
  const fitting = Math.floor(handlerShareOf(settings.lockMs) / handlerMs);
  if (size <= fitting) return undefined;
  return {
    severity: 'warning',
    problem: `A session's batch holds up to ${size} messages, but only ${fitting} may fit in its lock. The handler that is running when the time ends is cut short, and spends an attempt.`,
    fix: `In host.json, set ${key} to ${fitting}, or take single messages.`,
  };
}

export const lock: Check = onSettings((settings, setup) => {
  const { lockMs } = settings;
  const forHandler =
    tooShortForHandler(settings, setup) ?? tooShortForSessionBatch(settings, setup);
  if (forHandler || lockMs >= SHORTEST_SAFE_LOCK_MS) return forHandler;
  return {
    severity: 'warning',
    problem: `A lock lasts ${inWords(lockMs)}, so one slow call to the broker loses it and the message runs twice.`,
    fix: 'Raise the lock duration to a minute.',
    flags: '--lock-duration PT1M',
  };
});
