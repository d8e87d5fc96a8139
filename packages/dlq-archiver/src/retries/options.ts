import { is, type Rules } from '@holdfast/core';

import { isArchive, type Archive } from '../archive/archive';
import { runRules } from '../runs/recorder';
import type { RunOptions } from '../runs/run';
import { retryRules, type ListRetriesOptions } from './waiting';

/** The options of `hurryRetries`. */
export interface HurryOptions extends Omit<ListRetriesOptions, 'after'>, RunOptions {
  /** Where the run is recorded. Default: nowhere. */
  archive?: Archive;
  /** Only counts, and gives `ids`. Default false. */
  dryRun?: boolean;
  /** A dry run's `ids`, so that no more is changed than it showed. */
  ids?: string[];
  /** Called with the totals so far. */
  onProgress?: (totals: RetryTotals) => void;
}

/** The options of `cancelRetries`. */
export interface CancelOptions extends HurryOptions {
  /** Where the messages go, as records with the reason `RetryCancelled`. */
  archive: Archive;
  why: string;
}

/** `matched` is the sum of the others. */
export interface RetryTotals {
  matched: number;
  /** Hurried, or cancelled. */
  done: number;
  /** Left alone: they are due within 20 seconds, or have gone since they were counted. */
  due: number;
  /** Sent or archived, but the scheduled copy may run as well, under the same idempotency key. */
  inDoubt: number;
  /** The broker or the archive refused them, and they still wait. The log says why. */
  failed: number;
  /** Not dealt with, as it was a dry run or it stopped. */
  pending: number;
}

/** What `hurryRetries` and `cancelRetries` give. */
export interface RetryResult extends RetryTotals {
  /** The sources of those that were pending. */
  sources: string[];
  /** From a dry run: the copies that are pending. */
  ids?: string[];
  runId?: string;
  stopped?: { reason: 'aborted' | 'error'; message: string };
}

const { after, ...choosingRules } = retryRules;

export const hurryRules: Rules<HurryOptions> = {
  ...choosingRules,
  archive: isArchive,
  ...runRules,
  dryRun: is.boolean,
  ids: is.rule('a list of ids', (ids) => Array.isArray(ids) && ids.every(is.text.accepts)),
  onProgress: is.function,
};

export const cancelRules: Rules<CancelOptions> = {
  ...hurryRules,
  archive: is.required(isArchive),
  why: is.required(is.text),
};
