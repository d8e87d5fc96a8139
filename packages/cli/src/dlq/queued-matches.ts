import type { ArchiveFilter } from '@holdfast/dlq-archiver';

import { counted, EXIT, paragraph, serviceBusConnection, tell } from '../shared';
import { tellOfRetryQueue } from './no-records';
import type { ArchiveFlags } from './open-archive';
import { PeekWatch } from './queued';

/** For `erase`, which changes only the archive. The next drain would bring such matches into it. */
export async function tellOfQueuedMatches(
  filter: ArchiveFilter,
  flags: ArchiveFlags,
  signal?: AbortSignal,
): Promise<void> {
  const { peekStats, problemText } = await import('@holdfast/dlq-archiver');
  const watch = new PeekWatch();
  const problems: string[] = [];
  let found: [source: string, count: number][] = [];
  try {
    const peek = peekStats({
      ...watch.options,
      connection: serviceBusConnection(flags),
      filter: { ...filter, status: undefined },
      signal,
      onProblem: ({ problem }) => problems.push(problem),
    });
    found = Object.entries((await watch.during(peek)).bySource);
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
  tellOfRetryQueue(filter);
}
