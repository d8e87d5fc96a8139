import { randomBytes } from 'node:crypto';

import { HoldfastError } from '@holdfast/core';

import { timeKey } from '../archive/ids';

/** What a run did. An edit is a `replay`. */
export type RunKind =
  'replay' | 'discard' | 'erase' | 'prune' | 'cancel' | 'hurry' | 'mark-finished';

/** One operator's action on an archive or a queue. It holds nothing of any message. */
export interface Run {
  id: string;
  kind: RunKind;
  /** As whoever ran it said. Nothing verifies it. */
  by: string;
  why?: string;
  /** `unfinished` is still going, or was killed: `updatedAt` is when it last saved its progress. */
  state: 'unfinished' | 'finished' | 'stopped';
  /** Why it is `stopped`: `aborted`, `error`, or a replay's own reason. */
  stopReason?: string;
  startedAt: Date;
  updatedAt: Date;
  /** The sources that it acted on. */
  sources: string[];
  /** The host names of the namespaces and accounts that a replay sent to. */
  hosts: string[];
  /** The queue that a replay sent to in place of each record's own. */
  target?: string;
  /** Its filter and options, in words. A value that may come from a message is left out. */
  scope: string[];
  /** Its counts as of `updatedAt`, such as `sent` or `erased`. */
  totals: Record<string, number>;
}

/** Who acts and why, for the record of the run. */
export interface RunOptions {
  why?: string;
  /** Default: the operating system's user and host name. */
  by?: string;
}

/** The options of `archive.runs`. */
export interface RunListOptions {
  /** Lists the runs that are older than the one with this id. */
  after?: string;
  /** Told of each run that is damaged or in a later format, which is passed over. */
  onUnreadable?: (error: Error) => void;
}

/** Where an archive keeps its runs. */
export interface RunStore {
  /** Writes the run, over any earlier state of it. */
  put(run: Run): Promise<void>;
  get(id: string): Promise<Run | undefined>;
  /** Newest first, from after the run with this id. A row that cannot be read is reported and passed. */
  list(after?: string, onUnreadable?: (error: Error) => void): AsyncIterable<Run>;
}

/** The archive has no run with this id. */
export class RunNotFoundError extends HoldfastError {
  override name = 'RunNotFoundError';
}

/** `20260301T221507123Z-9f3a1c`, which sorts as time does. */
export const newRunId = (startedAt: Date): string =>
  `${timeKey(startedAt)}-${randomBytes(3).toString('hex')}`;

export const isRunId = (id: string): boolean => /^\d{8}T\d{9}Z-[\da-f]{6}$/.test(id);
