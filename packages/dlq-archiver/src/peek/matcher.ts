import { notify } from '@holdfast/core';

import { listOf, matches, type ArchiveFilter } from '../archive/filter';
import { recordId, shortIdOf } from '../archive/ids';
import { matchMessage, needsMessage } from '../archive/message-filter';
import { UnsearchedBodyError, type DeadLetterFacts } from '../archive/record';
import { factsOf, senderView } from '../dead-letter';
import type { Sighting } from './scan';

/** With the id that the message's record would have. */
export type Identified = DeadLetterFacts & { id: string };

export interface MatchOptions {
  /** Called for each message in whose body `where` or `containing` could not look. */
  onUnsearched?: (error: UnsearchedBodyError) => void;
}

export function identified(
  { place, message }: Sighting,
  facts = factsOf(message, place),
): Identified {
  return { id: recordId(facts, message), ...facts };
}

/**
 * Tests a checked filter as if the message had been archived just now, so that one filter finds the
 * same before a drain and after it. Its source has already chosen the queues.
 */
export function matcherOf(
  filter: ArchiveFilter,
  { onUnsearched }: MatchOptions,
): (facts: Identified, seen: Sighting) => boolean {
  const ids = filter.id && new Set(listOf(filter.id));
  const rest = { ...filter, source: undefined, asOf: undefined };
  const asArchived = { status: 'archived', archivedAt: new Date() } as const;
  return (facts, { message, place }) => {
    if (ids && !ids.has(facts.id) && !ids.has(shortIdOf(facts.id))) return false;
    if (!matches({ ...asArchived, ...facts }, rest)) return false;
    const match =
      !needsMessage(filter) || matchMessage(senderView(message, place), filter, place.system);
    if (typeof match === 'boolean') return match;
    if (onUnsearched) notify(onUnsearched, new UnsearchedBodyError(facts.id, match.unsearched));
    return false;
  };
}
