import type { WaitingRetry } from '@holdfast/dlq-archiver';

import { filterIn } from '../dlq/filter-flags';
import { filterWords } from '../dlq/filter-words';
import { explainFailure } from '../dlq/open-archive';
import { PeekProgress } from '../dlq/queued';
import {
  durationText,
  figure,
  firstOf,
  limitIn,
  nextCommand,
  paragraph,
  serviceBusConnection,
  sourceNameIn,
  tell,
  writeJson,
  writeTable,
  type Cell,
  type ListingFlags,
} from '../shared';
import { NONE_WAITING, type RetryFlags } from './change';

export const DEFAULT_LIMIT = 50;

const HEAD = [
  { title: 'ID', minWidth: Infinity },
  { title: 'MESSAGE ID', minWidth: 36 },
  'ATTEMPT',
  { title: 'DUE IN', minWidth: Infinity },
  { title: 'FAILING FOR', minWidth: Infinity, optional: true },
  { title: 'SOURCE', minWidth: 12 },
];

export async function list(flags: RetryFlags & ListingFlags): Promise<void> {
  const { listRetries, shortIdOf } = await import('@holdfast/dlq-archiver');
  const rowOf = ({
    id,
    messageId,
    attempt,
    dueAt,
    firstFailedAt,
    source,
  }: WaitingRetry): Cell[] => [
    shortIdOf(id),
    messageId,
    attempt,
    durationText(dueAt.getTime() - Date.now()),
    firstFailedAt && durationText(Date.now() - firstFailedAt.getTime()),
    source,
  ];
  const peeking = new PeekProgress();
  const filter = filterIn(flags);
  const limit = limitIn(flags, DEFAULT_LIMIT);
  let hasMore = false;
  const all = listRetries({
    ...peeking.options,
    connection: serviceBusConnection(flags),
    source: sourceNameIn(flags),
    filter,
  });
  const retries = firstOf(all, limit, () => (hasMore = true));
  const count = await explainFailure('the waiting retries', () =>
    peeking.during(
      flags.json
        ? writeJson(retries, ({ message, cursor, ...retry }) => retry)
        : writeTable(HEAD, retries, rowOf),
    ),
  );
  if (hasMore) tell(`These are the first ${figure(limit)}. Use --limit or --all for more.`);
  if (flags.json) return;
  if (count === 0) return tell(paragraph(NONE_WAITING));
  const scope = Object.entries({
    '--source': flags.source,
    '--retry-queue': flags.retryQueue,
  }).flatMap(([flag, name]) => (name ? [flag, name] : []));
  tell(
    `To run them now: ${nextCommand(flags, 'retries', 'hurry', ...scope, ...filterWords(filter))}`,
  );
}
