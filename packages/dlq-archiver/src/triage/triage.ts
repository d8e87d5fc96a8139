import { checkOptions, is, type Rules } from '@holdfast/core';
import type { ReceivedMessage } from '@holdfast/recovery';

import { includesIgnoringCase } from '../archive/filter';
import type { DeadLetterFacts } from '../archive/record';
import { OUTCOME_UNKNOWN } from '../dead-letter';

/** The dead letter that a triage function is given. */
export interface DeadLetter extends DeadLetterFacts {
  readonly message: ReceivedMessage;
}

/**
 * What becomes of a dead letter. One whose reason is `OutcomeUnknown` may have taken effect, and is
 * sent again only if `despite` names that reason.
 */
export type TriageAction =
  | { action: 'retry'; despite?: 'OutcomeUnknown' }
  | { action: 'reschedule'; delayMs: number; despite?: 'OutcomeUnknown' }
  | { action: 'archive' }
  | { action: 'discard'; reason: string };

/** Picks an action for each dead letter. If it throws, the dead letter is archived. */
export type Triage = (deadLetter: DeadLetter) => TriageAction | PromiseLike<TriageAction>;

export const ARCHIVE: TriageAction = { action: 'archive' };

export const MAX_ROUND_TRIPS = 3;

const LONGEST_DELAY_MS = 365 * 86_400_000;
export const isDelay = is.number(0, LONGEST_DELAY_MS);

const action = is.required(is.oneOf('retry', 'reschedule', 'archive', 'discard'));
const despite = is.oneOf(OUTCOME_UNKNOWN);
const RULES = new Map<unknown, Rules<object>>([
  ['retry', { action, despite }],
  ['reschedule', { action, despite, delayMs: is.required(isDelay) }],
  ['discard', { action, reason: is.required(is.text) }],
]);

export function checkAction(chosen: TriageAction): TriageAction {
  checkOptions<object>("triage's result", chosen, RULES.get(chosen?.action) ?? { action });
  return chosen;
}

/** The chosen action, or `archive` where sending the message again is unsafe, useless or impossible. */
export function permitted(
  chosen: TriageAction,
  facts: DeadLetterFacts,
  { maxRoundTrips, now }: { maxRoundTrips: number; now: number },
): TriageAction {
  if (chosen.action === 'archive' || chosen.action === 'discard') return chosen;
  const dueAt = now + (chosen.action === 'reschedule' ? chosen.delayMs : 0);
  const mayGoBack =
    facts.target !== undefined &&
    // A Storage Queue message has nowhere to carry the count of its round trips.
    facts.system === 'servicebus' &&
    facts.roundTrips < maxRoundTrips &&
    dueAt < (facts.expiresAt?.getTime() ?? Infinity) &&
    (!includesIgnoringCase(OUTCOME_UNKNOWN, facts.reason) || chosen.despite === OUTCOME_UNKNOWN);
  return mayGoBack ? chosen : ARCHIVE;
}
