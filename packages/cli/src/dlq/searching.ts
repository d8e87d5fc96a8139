import type { Archive, ArchiveFilter, ArchiveStats, SearchOptions } from '@holdfast/dlq-archiver';

import { PassedOver } from './passed-over';
import { Progress } from './progress';

/** Runs a search with a count of what it has read, and then says what it had to pass over. */
export async function searching<Result>(
  search: (options: SearchOptions) => Promise<Result>,
): Promise<Result> {
  const passedOver = new PassedOver();
  const progress = new Progress('Records read:');
  const { onUnreadable } = passedOver;
  const result = await progress.during(
    search({ onUnreadable, onScan: (count) => progress.update(count) }),
  );
  passedOver.report();
  return result;
}

export const statsOf = (archive: Archive, filter: ArchiveFilter): Promise<ArchiveStats> =>
  searching((options) => archive.stats(filter, options));
