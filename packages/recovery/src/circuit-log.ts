import {
  describeError,
  log,
  telemetry,
  type Logger,
  type Subscription,
  type TelemetryEvent,
} from '@holdfast/core';

// Circuits belong to the process, so workers that share a logger share one subscription.
const subscribers = new Map<Logger | undefined, { users: number; subscription: Subscription }>();

function logEvent(logger: Logger | undefined, event: TelemetryEvent): void {
  if (event.type !== 'circuit') return;
  const { name, state } = event;
  const error = event.error === undefined ? undefined : describeError(event.error);
  const level = state === 'open' || state === 'isolated' ? 'warn' : 'info';
  log(logger, level, { circuit: name, state, error }, `Circuit is ${state}`);
}

/** Logs every circuit change in this process, until disposed. */
export function logCircuitChanges(logger: Logger | undefined): Subscription {
  const shared = subscribers.get(logger) ?? {
    users: 0,
    subscription: telemetry.on((event) => logEvent(logger, event)),
  };
  subscribers.set(logger, shared);
  shared.users++;
  return {
    dispose() {
      if (--shared.users > 0) return;
      shared.subscription.dispose();
      subscribers.delete(logger);
    },
  };
}
