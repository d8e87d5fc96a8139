import type { Archive, ArchiveFilter, ArchiveStats, SearchOptions } from '@holdfast/dlq-archiver';

import { SkippedRecords } from './skipped-records';
import { Progress } from './progress';

/** Runs a search with a count of what it has read, and then reports what it skipped. */
export async function searching<Result>(
  search: (options: SearchOptions) => Promise<Result>,
): Promise<Result> {
  const skipped = new SkippedRecords();
  const progress = new Progress('Records read:');
  const { onUnreadable } = skipped;
  const result = await progress.during(
    search({ onUnreadable, onScan: (count) => progress.update(count) }),
  );
  skipped.report();
  return result;
}

export const statsOf = (archive: Archive, filter: ArchiveFilter): Promise<ArchiveStats> =>
  searching((options) => archive.stats(filter, options));
