import { exponential } from '@holdfast/backoff';
import { is, type ErrorDescription, type Rules } from '@holdfast/core';

import { isBreaker, type WatchedBreaker } from './circuit-pause';

/** How a worker is doing. */
export interface WorkerStatus {
  /** `failing`: the broker keeps refusing it, or every running handler seems to hang. It ends by itself. */
  state: 'running' | 'paused' | 'failing' | 'stopping' | 'stopped';
  /** How many handlers are running. */
  running: number;
  /** When a message last came to be handled, if one has. */
  lastReceivedAt: Date | undefined;
  /** Why it is failing, with secrets masked. */
  error?: ErrorDescription;
}

/** A running worker. */
export interface Worker {
  readonly status: WorkerStatus;
  /** Takes nothing new, lets running handlers finish within `stopGraceMs`, and gives back the rest. */
  stop(): Promise<void>;
}

/** The options that every worker has, beside its handler's. */
export interface WorkerControls {
  /** Handlers that may run at once. Default 16. */
  concurrency?: number;
  /** Take no messages while one of these breakers is open, except one whenever a probe is due. */
  pauseWhileOpen?: readonly WatchedBreaker[];
  /** How long `stop()` lets running handlers finish. Default 20,000. */
  stopGraceMs?: number;
}

export const workerControlRules: Rules<WorkerControls> = {
  concurrency: is.integer(1, 1_000),
  pauseWhileOpen: is.listOf(isBreaker),
  stopGraceMs: is.number(0),
};

export function workerControls(options: WorkerControls): Required<WorkerControls> {
  const { concurrency = 16, pauseWhileOpen = [], stopGraceMs = 20_000 } = options;
  return { concurrency, pauseWhileOpen, stopGraceMs };
}

/** The waits between tries at a broker that keeps refusing. */
export const brokerBackoff = exponential({ initialMs: 250, maxMs: 10_000 });
