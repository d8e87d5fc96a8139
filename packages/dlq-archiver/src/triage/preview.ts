import { checkOptions, is, type AlertCause } from '@holdfast/core';
import { CauseCounter, foldCause } from '@holdfast/monitoring';

import { causeOf } from '../dead-letter';
import { peekDeadLetters, peekRules, type PeekOptions } from '../peek/peek';
import {
  ARCHIVE,
  checkAction,
  MAX_ROUND_TRIPS,
  permitted,
  type DeadLetter,
  type Triage,
  type TriageAction,
} from './triage';

/** The options of `previewTriage`. The last two are as for a drain. */
export interface TriagePreviewOptions extends PeekOptions {
  triage: Triage;
  maxRoundTrips?: number;
}

/** The dead letters that would get one action. */
export interface TriageForecast {
  action: TriageAction['action'];
  count: number;
  /** The most frequent first, at most 50. */
  causes: AlertCause[];
}

async function wantedBy(triage: Triage, deadLetter: DeadLetter): Promise<TriageAction> {
  try {
    return checkAction(await triage(deadLetter));
  } catch {
    // As in a drain.
    return ARCHIVE;
  }
}

/** What a drain with this triage would do. It only peeks. */
export async function previewTriage(options: TriagePreviewOptions): Promise<TriageForecast[]> {
  const rules = { ...peekRules, triage: is.required(is.function), maxRoundTrips: is.integer(0) };
  checkOptions('previewTriage', options, rules);
  const { triage, maxRoundTrips = MAX_ROUND_TRIPS, ...peek } = options;
  const counters = new Map<TriageAction['action'], CauseCounter>();
  for await (const deadLetter of peekDeadLetters(peek)) {
    const wanted = await wantedBy(triage, deadLetter);
    const { action } = permitted(wanted, deadLetter, { maxRoundTrips, now: Date.now() });
    const counter = counters.get(action) ?? new CauseCounter();
    counters.set(action, counter);
    counter.add(foldCause(causeOf(deadLetter)));
  }
  return [...counters]
    .map(([action, counter]) => ({ action, count: counter.total, causes: counter.top(Infinity) }))
    .sort((one, other) => other.count - one.count);
}
