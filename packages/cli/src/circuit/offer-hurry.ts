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

// An instance that still holds the circuit open would only park a hurried message again.
const FLEET_NOTICES_MS = 5_000;

/** Messages that an open circuit parked keep their due times when it closes. */
export async function offerHurry(circuit: string, given: OfferFlags): Promise<void> {
  const resetAt = Date.now();
  // The --table of `circuit` is not the archive's.
  const flags = { ...given, table: DEFAULT_TABLE, why: `The circuit ${circuit} was reset` };
  const source = flags.source ? ['--source', flags.source] : [];
  const advice = `Parked messages keep their due times. To run them now: ${nextCommand(flags, 'retries', 'hurry', ...source)}`;
  const mayAsk =
    process.stdin.isTTY && !flags.json && ifConfigured(() => serviceBusConnection(flags));
  if (!flags.hurry && !mayAsk) return tell(advice);

  let isWanted = flags.hurry;
  async function isApproved(question: string): Promise<boolean> {
    const caution = 'A retry does not say which circuit it waits for, so these are all that wait.';
    isWanted ||= await agrees(`${caution}\n${question}`);
    if (!isWanted) return false;
    await sleep(Math.max(resetAt + FLEET_NOTICES_MS - Date.now(), 0));
    return true;
  }
  try {
    await changeRetries('hurry', flags, isApproved);
  } catch (error) {
    if (isWanted) throw error;
    // The reset has worked, and nobody asked for more.
    tell(advice);
  }
}
