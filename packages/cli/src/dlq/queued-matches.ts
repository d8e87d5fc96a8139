import type { ArchiveFilter } from '@holdfast/dlq-archiver';

import { counted, EXIT, paragraph, serviceBusConnection, tell } from '../shared';
import { tellRetryQueueHint } from './no-records';
import type { ArchiveFlags } from './open-archive';
import { PeekProgress } from './queued';

/** Warns of matches still in a dead-letter queue: `erase` misses them, and the next drain archives them. */
export async function tellOfQueuedMatches(
  filter: ArchiveFilter,
  flags: ArchiveFlags,
  signal?: AbortSignal,
): Promise<void> {
  const { peekStats, problemText } = await import('@holdfast/dlq-archiver');
  const peeking = new PeekProgress();
  const problems: string[] = [];
  let found: [source: string, count: number][] = [];
  try {
    const peek = peekStats({
      ...peeking.options,
      connection: serviceBusConnection(flags),
      filter: { ...filter, status: undefined },
      signal,
      onProblem: ({ problem }) => problems.push(problem),
    });
    found = Object.entries((await peeking.during(peek)).bySource);
  } catch (error) {
    problems.push(problemText(error));
  }

  const sentences = found.map(
    ([source, count]) =>
      `${counted(count, 'dead letter')} of ${source} also ${count === 1 ? 'matches' : 'match'}.`,
  );
  if (found.length > 0) {
    sentences.push('Run "holdfast dlq archive", then erase again.');
    process.exitCode ||= EXIT.incomplete;
  }
  if (problems.length > 0)
    sentences.push(`Matches may still be in a dead-letter queue that was not read. ${problems[0]}`);
  else if (found.length === 0) sentences.push('No match was seen in a dead-letter queue.');
  sentences.push('Live queues, waiting retries and poison queues were not searched.');
  tell(paragraph(sentences.join(' ')));
  tellRetryQueueHint(filter);
}
