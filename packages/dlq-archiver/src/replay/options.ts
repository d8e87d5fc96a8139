import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import { is, type LoggerOption, type Rules, type Runtime } from '@holdfast/core';

import { isArchive, type Archive } from '../archive/archive';
import type { ArchiveFilter } from '../archive/filter';
import type { ArchiveEntry } from '../archive/record';
import { editRules, type EditOptions } from '../edits/edit';
import { outageRetry, type OutageRetry } from '../outage-retry';
import { runRules } from '../runs/recorder';
import type { RunOptions } from '../runs/run';
import { isAnyConnection } from '../transports/open';

/** The options of `replay`. */
export interface ReplayOptions extends EditOptions, RunOptions {
  connection: ServiceBusConnection | QueueConnection;
  /** For records from Storage Queues, when `connection` is for Service Bus. Default: `connection`. */
  queueConnection?: QueueConnection;
  archive: Archive;
  /** Default: every record that is `archived`. Name a `status` to replay others. */
  filter?: ArchiveFilter;
  /** The queue to send to, for records of one source. Default: the one stored with each record. */
  target?: string;
  /** Default 50. */
  ratePerSecond?: number;
  /** How many are watched in a queue before more are sent there. 0 skips this. Default 10. */
  canary?: number;
  /** How long to wait for the canary's verdict. Default 2 minutes. */
  canaryTimeoutMs?: number;
  /** The share of a queue's messages that may fail again without stopping the replay. Default 0.1. */
  maxFailureShare?: number;
  /** After the canary, stops at this many failures within 30 seconds, whatever their share. 0 never stops. */
  maxFailures?: number;
  /** Sends each under its first id, for a consumer that is not holdfast's. Refused where duplicate detection may drop it. */
  keepMessageId?: boolean;
  /** Also sends messages past their expiry, without it. Default false. */
  includeExpired?: boolean;
  /** Also sends the edits that count as `unknownKey`. Safe unless the handler's own `idempotencyKey` reads an edited field. Default false. */
  includeUnknownKey?: boolean;
  /** Only counts: what would be sent is `pending`. Default false. */
  dryRun?: boolean;
  /** How long the claims of a replay that was killed keep others away. Default 60,000. */
  leaseMs?: number;
  /** Ends the replay, which then resolves with its totals. */
  signal?: AbortSignal;
  /** Called with the totals so far. */
  onProgress?: (progress: ReplayProgress) => void;
  /** Default: pino on standard output. */
  logger?: LoggerOption;
}

/** `matched` is the sum of all the others. */
export interface ReplayTotals {
  matched: number;
  sent: number;
  /** Would have been sent, but this was a dry run or it stopped first. */
  pending: number;
  /** Held back: past their expiry. */
  expired: number;
  /** Held back: they may have taken effect, and the filter does not name `OutcomeUnknown`. */
  outcomeUnknown: number;
  /** Held back: they have no queue, or theirs is in another namespace or account than `connection`. */
  noTarget: number;
  /** Held back: the edit is invalid for them or changes nothing. `editProblems` says which. */
  notEdited: number;
  /** Held back: their handler's own key was never recorded, so an edit might run finished steps again. */
  unknownKey: number;
  /** Someone else is replaying them, or has just dealt with them. */
  claimed: number;
  /** Damaged, or refused by the broker. The log says which and why. */
  failed: number;
}

/** What `onProgress` is given. */
export interface ReplayProgress extends ReplayTotals {
  runId: string;
  waitingForCanary: boolean;
  /** How many of the canary's copies are parked, and waited for. */
  parked: number;
}

/** Why a replay ended early. */
export interface ReplayStop {
  reason: 'canary-failed' | 'canary-timeout' | 'failures' | 'error' | 'aborted';
  /** What was seen, and what to do. */
  message: string;
}

/** What `replay` resolves with. */
export interface ReplayResult extends ReplayTotals {
  /** For `archive.run` and `runOutcomes`. Absent if there was nothing to send. */
  runId?: string;
  stopped?: ReplayStop;
  /** How many of those sent were seen to fail or park before the replay ended, if any. More may have since. */
  failedAgain?: number;
  /** Why records are `notEdited`, and how many for each reason. */
  editProblems?: Record<string, number>;
  /** After a dry run: where the `pending` records would go. */
  targets?: { system: ArchiveEntry['system']; queue: string; count: number }[];
}

const DEFAULTS = {
  ratePerSecond: 50,
  canary: 10,
  canaryTimeoutMs: 120_000,
  maxFailureShare: 0.1,
  leaseMs: 60_000,
};

export type ReplaySettings = ReplayOptions &
  typeof DEFAULTS & {
    filter: ArchiveFilter;
    signal: AbortSignal;
    startedAt: Date;
    runtime: Runtime;
    isTimeoutGiven: boolean;
    waitForArchive: OutageRetry;
    /** Called while a canary is waited for. */
    onCanary(parked: number): void;
    /** Where the connection for this record's system leads, if that is known. */
    hostFor(entry: ArchiveEntry): string | undefined;
  };

export function withDefaults(
  options: ReplayOptions,
  filter: ArchiveFilter,
  hostFor: ReplaySettings['hostFor'],
  runtime: Runtime,
): ReplaySettings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const startedAt = new Date(runtime.clock.now());
  return {
    ...DEFAULTS,
    signal: new AbortController().signal,
    ...(Object.fromEntries(given) as ReplayOptions),
    // A message that fails again is archived during this replay, which must not pick it up again.
    filter: { ...filter, status: filter.status ?? 'archived', asOf: filter.asOf ?? startedAt },
    startedAt,
    runtime,
    hostFor,
    isTimeoutGiven: options.canaryTimeoutMs !== undefined,
    waitForArchive: outageRetry(
      'The archive is down, so replay is paused',
      options.leaseMs ?? DEFAULTS.leaseMs,
      { logger: options.logger, runtime },
    ),
    onCanary() {},
  };
}

export const replayRules: Rules<ReplayOptions> = {
  ...editRules,
  ...runRules,
  connection: is.required(isAnyConnection),
  queueConnection: isConnection.queue,
  archive: is.required(isArchive),
  filter: is.object,
  target: is.text,
  ratePerSecond: is.number(0.01),
  canary: is.integer(0, 1_000),
  canaryTimeoutMs: is.number(1),
  maxFailureShare: is.number(0, 0.9),
  maxFailures: is.integer(0),
  keepMessageId: is.boolean,
  includeExpired: is.boolean,
  includeUnknownKey: is.boolean,
  dryRun: is.boolean,
  leaseMs: is.number(1_000, 3_600_000),
  signal: is.signal,
  onProgress: is.function,
  logger: is.logger,
};
