import {
  ALERT_RETRY_NAME,
  describeError,
  log,
  telemetry,
  type Logger,
  type LoggerOption,
  type Subscription,
  type TelemetryEvent,
} from '@holdfast/core';

type Happened<Type> = Extract<TelemetryEvent, { type: Type }>;

// Policies belong to the process, so workers that share a logger share its lines.
const usersOf = new Map<LoggerOption | undefined, number>();
let subscription: Subscription | undefined;

// Found through the handler's signal: AsyncLocalStorage would slow every promise in the process.
const messageLogs = new WeakMap<AbortSignal, { readonly log: Logger }>();

function logCircuit({ name, state, error: thrown }: Happened<'circuit'>): void {
  const error = thrown === undefined ? undefined : describeError(thrown);
  const level = state === 'open' || state === 'isolated' ? 'warn' : 'info';
  for (const logger of usersOf.keys())
    log(logger, level, { circuit: name, state, error }, `Circuit is ${state}`);
}

function logRetry({ name, attempt, delayMs, error: thrown, signal }: Happened<'retry'>): void {
  if (name === ALERT_RETRY_NAME) return;
  // If the last try fails as well, the message's own line has the stack.
  const error = describeError(thrown, { withStack: false });
  const fields = { policy: name, callAttempt: attempt, delayMs, error };
  const owner = signal && messageLogs.get(signal);
  for (const logger of owner ? [owner.log] : usersOf.keys())
    log(logger, 'info', fields, 'Call failed and will be tried again');
}

function logEvent(event: TelemetryEvent): void {
  if (event.type === 'circuit') logCircuit(event);
  if (event.type === 'retry') logRetry(event);
}

/** Sends the retries of calls that are given `signal` to the log of the handler that owns it. */
export function logRetriesTo(owner: { readonly log: Logger }, signal: AbortSignal): AbortSignal {
  messageLogs.set(signal, owner);
  return signal;
}

/** Logs every circuit change and every retried call in this process, until disposed. */
export function logPolicyEvents(logger: LoggerOption | undefined): Subscription {
  usersOf.set(logger, (usersOf.get(logger) ?? 0) + 1);
  subscription ??= telemetry.on(logEvent);
  return {
    dispose() {
      const users = (usersOf.get(logger) ?? 0) - 1;
      if (users > 0) usersOf.set(logger, users);
      else usersOf.delete(logger);
      if (usersOf.size > 0) return;
      subscription?.dispose();
      subscription = undefined;
    },
  };
}
