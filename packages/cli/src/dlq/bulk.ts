import type { BulkOptions } from '@holdfast/dlq-archiver';

import { counted, EXIT, interruptSignal, print, printJson } from '../shared';
import { Progress } from './progress';

export interface BulkFlags {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

export interface BulkJob {
  /** The name of the total in JSON, and the verb of the closing line. */
  done: 'discarded' | 'deleted';
  matched: number;
  confirm(): Promise<void>;
  run(options: BulkOptions): Promise<number>;
}

/** What `discard` and `prune` share: confirm, run with a progress bar, and print the total. */
export async function runBulk(job: BulkJob, { dryRun, json }: BulkFlags): Promise<void> {
  const { done, matched } = job;
  let count = 0;
  if (!dryRun) {
    if (matched > 0) await job.confirm();
    const signal = interruptSignal();
    const progress = new Progress('Working', matched);
    count = await progress.during(
      // Unreadable records were already reported while counting.
      job.run({ signal, onProgress: (soFar) => progress.update(soFar), onUnreadable() {} }),
    );
    if (count < matched) process.exitCode = signal.aborted ? EXIT.interrupted : EXIT.incomplete;
  }
  if (json) printJson({ matched, [done]: count });
  else if (dryRun) print(`${counted(matched, 'record')} would be ${done}.`);
  else print(`${counted(count, 'record')} ${done}.`);
  if (!json && !dryRun && count < matched && process.exitCode === EXIT.incomplete)
    print('The others are being replayed, or someone else dealt with them meanwhile.');
}
