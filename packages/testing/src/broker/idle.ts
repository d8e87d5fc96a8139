import {
  checkOptions,
  errorLine,
  HoldfastError,
  is,
  sleep,
  systemClock,
  telemetry,
  type ErrorDescription,
} from '@holdfast/core';

import { virtualTimeDriver } from '../virtual-time';
import { countsOf } from './store/counts';
import type { Entity } from './store/entity';
import type { Namespace } from './store/namespace';

/** What `broker.idle` takes. */
export interface IdleOptions {
  /** The only queue, topic or subscription to wait for. Default: all of them. */
  entity?: string;
  /** Default 15 seconds, or 6 hours of virtual time. */
  timeoutMs?: number;
}

const REAL_TIMEOUT_MS = 15_000;
const VIRTUAL_TIMEOUT_MS = 6 * 3_600_000;
const POLL_MS = 10;

const isEmpty = ({ queue, intake }: Entity): boolean =>
  queue.messages.size === 0 && !intake?.scheduled.size;

function describe(entity: Entity): string {
  const { active, scheduled, locked } = countsOf({ entity, queue: entity.queue });
  return `'${entity.path}' has ${active} active, ${scheduled} scheduled and ${locked} locked`;
}

async function pollUntil(timeoutMs: number, isDone: () => boolean): Promise<void> {
  const endsAt = systemClock.monotonic() + timeoutMs;
  do await sleep(POLL_MS);
  while (!isDone() && systemClock.monotonic() < endsAt);
}

/** Resolves once only dead letters are left. */
export async function idle(namespace: Namespace, options: IdleOptions = {}): Promise<void> {
  checkOptions('broker.idle', options, { entity: is.text, timeoutMs: is.integer(0) });
  const entities = namespace.entities(options.entity);
  const driver = virtualTimeDriver();
  const { timeoutMs = driver ? VIRTUAL_TIMEOUT_MS : REAL_TIMEOUT_MS } = options;
  const isIdle = (): boolean => entities.every(isEmpty);

  let lastError: ErrorDescription | undefined;
  const listening = telemetry.on((event) => {
    if (event.type === 'outcome') lastError = event.error ?? lastError;
  });
  const waiting = driver ? driver.skip(timeoutMs, isIdle) : pollUntil(timeoutMs, isIdle);
  await waiting.finally(() => listening.dispose());
  if (isIdle()) return;
  const left = entities.filter((entity) => !isEmpty(entity)).map(describe);
  const why = lastError
    ? `A handler's last error: ${errorLine(lastError)}`
    : 'Active ones wait for a receiver, and scheduled ones for their time.';
  throw new HoldfastError(
    `broker.idle: messages are left after ${timeoutMs} ms: ${left.join('; ')}. ${why}`,
  );
}
