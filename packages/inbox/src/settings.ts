import {
  backgroundClock,
  is,
  systemClock,
  type Clock,
  type LoggerOption,
  type Rules,
} from '@holdfast/core';

import { RequestLimits } from './request-limits';
import type { InboxStore } from './store';

/** The options that every inbox takes. */
export interface InboxOptions {
  /** How long a finished step is remembered. It must outlast retries and any replay. Default 90 days. */
  keepMs?: number;
  /** A running step renews its lease. One that has not done so for this long is in doubt. Default 60,000. */
  leaseMs?: number;
  /** Default: the handler's log, or pino on standard output. */
  logger?: LoggerOption;
  /** Default: real time. */
  clock?: Clock;
}

const DAY_MS = 86_400_000;
const LONGEST_REQUEST_MS = 10_000;

export const inboxRules: Rules<InboxOptions> = {
  keepMs: is.number(1, 36_500 * DAY_MS),
  leaseMs: is.number(100, DAY_MS),
  logger: is.logger,
  clock: is.clock,
};

export interface InboxSettings {
  /** Its reads and writes have a time limit. */
  store: InboxStore;
  keepMs: number;
  leaseMs: number;
  /** The longest wait for one read or write. */
  requestMs: number;
  logger?: LoggerOption;
  clock: Clock;
  /** For renewals and late writes, which must not keep a process alive. */
  background: Clock;
}

export function inboxSettings(store: InboxStore, options: InboxOptions): InboxSettings {
  const { keepMs = 90 * DAY_MS, leaseMs = 60_000, logger, clock = systemClock } = options;
  // So that a renewal which gets no answer leaves time for another.
  const requestMs = Math.min(LONGEST_REQUEST_MS, leaseMs / 3);
  const limits = new RequestLimits(requestMs, clock);
  return {
    store: {
      read: (id) => limits.send(() => store.read(id)),
      write: (record, version) => limits.send(() => store.write(record, version)),
      list: (prefix) => store.list(prefix),
      sweep: store.sweep?.bind(store),
    },
    keepMs,
    leaseMs,
    requestMs,
    logger,
    clock,
    background: options.clock ?? backgroundClock,
  };
}
