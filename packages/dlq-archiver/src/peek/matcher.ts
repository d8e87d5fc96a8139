import { listOf, matches, type ArchiveFilter } from '../archive/filter';
import { recordId } from '../archive/ids';
import type { ArchiveEntry, DeadLetterFacts } from '../archive/record';
import { factsOf } from '../dead-letter';
import type { Sighting } from './scan';

/** The entry that the message would have if it were archived now, so that one filter finds it in both places. */
export function entryOf(
  { place, message }: Sighting,
  facts: DeadLetterFacts = factsOf(message, place),
): ArchiveEntry {
  return {
    id: recordId(facts, message),
    status: 'archived',
    archivedAt: new Date(),
    sizeBytes: message.body.length,
    timesReplayed: 0,
    ...facts,
  };
}

/** The test of a checked filter, whose source has already chosen the queues. */
export function matcherOf(filter: ArchiveFilter): (entry: ArchiveEntry, seen: Sighting) => boolean {
  const ids = filter.id && new Set(listOf(filter.id));
  const rest = { ...filter, source: undefined, asOf: undefined };
  return (entry, _seen) => (!ids || ids.has(entry.id)) && matches(entry, rest);
}
