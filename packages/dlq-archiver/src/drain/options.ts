import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import {
  is,
  type AlertChannel,
  type AlertClaims,
  type LoggerOption,
  type Rules,
  type Runtime,
} from '@holdfast/core';
import { alertRules } from '@holdfast/monitoring';
import { sourceRules, type SourceOptions } from '@holdfast/service-bus';

import { isArchive, type Archive } from '../archive/archive';
import { isAnyConnection } from '../transports/open';
import type { Triage } from '../triage/triage';

/** Whose dead letters: a queue's, a subscription's with its retry queue's, or a Storage Queue's. */
export interface DeadLetterSource extends SourceOptions {
  connection: ServiceBusConnection | QueueConnection;
  /** In place of a Service Bus source: the Storage Queue whose poison queue is drained. */
  storageQueue?: string;
}

/** The options of `drainDeadLetters`. */
export interface DrainOptions extends DeadLetterSource {
  archive: Archive;
  /** Default: archive everything. */
  triage?: Triage;
  /** How often triage may send one message back. After that it is archived. Default 3. */
  maxRoundTrips?: number;
  /** Goes on, and outlasts any outage, until `signal` aborts. Default false: ends once it has caught up. */
  continuous?: boolean;
  /** How long it waits for a table or broker that is down, before it gives up. Default 5 minutes. */
  maxPauseMs?: number;
  /** Ends the drain, which then resolves with its totals. */
  signal?: AbortSignal;
  /** Told of what is archived, once per incident. Default: the log. */
  alerts?: AlertChannel;
  /** From `tableAlertClaims`: one instance speaks for the fleet. Default: each for itself. */
  alertClaims?: AlertClaims;
  /** Called with the totals so far. */
  onProgress?: (totals: DrainResult) => void;
  /** Default: pino on standard output. */
  logger?: LoggerOption;
}

export type DrainSettings = DrainOptions & { signal: AbortSignal; runtime: Runtime };

/** The first four count what has left the dead-letter queue, and the others what has not. */
export interface DrainResult {
  archived: number;
  retried: number;
  rescheduled: number;
  discarded: number;
  /** The archive refused them. The log says why. */
  failed: number;
  /** Another receiver kept them locked. Counted up to 1,000. */
  locked: number;
}

export const drainRules: Rules<DrainOptions> = {
  ...sourceRules,
  connection: is.required(isAnyConnection),
  storageQueue: is.text,
  archive: is.required(isArchive),
  triage: is.function,
  maxRoundTrips: is.integer(0),
  continuous: is.boolean,
  maxPauseMs: is.number(0),
  signal: is.signal,
  alerts: alertRules.alerts,
  alertClaims: alertRules.claims,
  onProgress: is.function,
  logger: is.logger,
};

/** The totals of a drain that has moved nothing. */
export const NOTHING: Readonly<DrainResult> = {
  archived: 0,
  retried: 0,
  rescheduled: 0,
  discarded: 0,
  failed: 0,
  locked: 0,
};
