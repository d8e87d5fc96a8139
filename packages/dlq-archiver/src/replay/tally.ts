import { describeError, log, type LoggerOption } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { SkipReason } from './eligibility';
import type { ReplayTotals } from './options';

export type Outcome = Exclude<keyof ReplayTotals, 'matched' | 'pending'>;

/** A replay's totals. Every matched record starts as `pending`, and moves to at most one other total. */
export class Tally {
  readonly totals: ReplayTotals = {
    matched: 0,
    sent: 0,
    pending: 0,
    expired: 0,
    outcomeUnknown: 0,
    noTarget: 0,
    notEdited: 0,
    unknownKey: 0,
    claimed: 0,
    failed: 0,
  };

  readonly editProblems: Record<string, number> = {};

  constructor(private readonly logger?: LoggerOption) {}

  match(skipReason?: SkipReason): void {
    this.totals.matched++;
    this.totals[skipReason ?? 'pending']++;
  }

  settle({ id, messageId }: ArchiveEntry, outcome: Outcome, error?: unknown): void {
    this.totals.pending--;
    this.totals[outcome]++;
    if (outcome === 'failed') {
      const fields = { id, messageId, error: describeError(error) };
      log(this.logger, 'error', fields, 'A record could not be replayed');
    }
    if (outcome === 'notEdited') {
      const { message } = error as Error;
      this.editProblems[message] = (this.editProblems[message] ?? 0) + 1;
    }
  }

  /** A row that cannot be read may be one that was meant. */
  unreadable(error: Error): void {
    this.totals.matched++;
    this.totals.failed++;
    log(
      this.logger,
      'error',
      { error: describeError(error) },
      'A record could not be searched and was skipped, though it may match',
    );
  }
}
