import { sleep } from '@holdfast/core';

import { changeRetries, type ChangeFlags } from '../retries/change';
import {
  agrees,
  DEFAULT_TABLE,
  ifConfigured,
  nextCommand,
  serviceBusConnection,
  tell,
} from '../shared';

export interface OfferFlags extends Omit<ChangeFlags, 'table'> {
  hurry?: boolean;
}

// Time for every instance to see the reset. One that had not would park a hurried message again.
const RESET_PROPAGATION_MS = 5_000;

/** Messages that an open circuit parked keep their due times when it closes. */
export async function offerHurry(circuit: string, given: OfferFlags): Promise<void> {
  const resetAt = Date.now();
  // In `circuit`, --table names the circuits' table, so the archive uses its default.
  const flags = { ...given, table: DEFAULT_TABLE, why: `The circuit ${circuit} was reset` };
  const source = flags.source ? ['--source', flags.source] : [];
  const advice = `Parked messages keep their due times. To run them now: ${nextCommand(flags, 'retries', 'hurry', ...source)}`;
  const mayAsk =
    process.stdin.isTTY && !flags.json && ifConfigured(() => serviceBusConnection(flags));
  if (!flags.hurry && !mayAsk) return tell(advice);

  let isWanted = flags.hurry;
  async function isApproved(question: string): Promise<boolean> {
    const caution =
      'A retry does not say which circuit it waits for, so this includes all waiting retries.';
    isWanted ||= await agrees(`${caution}\n${question}`);
    if (!isWanted) return false;
    await sleep(resetAt + RESET_PROPAGATION_MS - Date.now());
    return true;
  }
  try {
    await changeRetries('hurry', flags, isApproved);
  } catch (error) {
    if (isWanted) throw error;
    // The reset succeeded and no hurry was requested, so this is not a failure.
    tell(advice);
  }
}
