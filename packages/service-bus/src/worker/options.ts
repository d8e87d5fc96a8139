import { isConnection, type ServiceBusConnection } from '@holdfast/connections';
import { is, type Rules } from '@holdfast/core';
import { handlerRules, type HandlerOptions } from '@holdfast/recovery';

import { sourceRules, type SourceOptions } from '../source';
import { isBreaker, type WatchedBreaker } from './circuit-pause';

/** What `startWorker` takes. */
export interface WorkerOptions<Body = unknown> extends HandlerOptions<Body>, SourceOptions {
  connection: ServiceBusConnection;
  /** Handlers that may run at once. Default 16. */
  concurrency?: number;
  /** For an entity that requires sessions: each is handled in order, and retried in place. */
  sessions?: boolean;
  /** Whether the original's expiry time holds for its copies. Default true. */
  preserveExpiry?: boolean;
  /** Take no messages while one of these breakers is open, except one whenever a probe is due. */
  pauseWhileOpen?: readonly WatchedBreaker[];
  /** How long `stop()` lets running handlers finish. Default 20,000. */
  stopGraceMs?: number;
}

export const MAX_CONCURRENCY = 1_000;

export const workerRules: Rules<WorkerOptions<never>> = {
  connection: is.required(isConnection.serviceBus),
  ...sourceRules,
  ...handlerRules,
  concurrency: is.integer(1, MAX_CONCURRENCY),
  sessions: is.boolean,
  preserveExpiry: is.boolean,
  pauseWhileOpen: is.listOf(isBreaker),
  stopGraceMs: is.number(0),
};
