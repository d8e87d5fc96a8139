// What `dlq peek` and `retries` share, as commands on messages that are still in a queue.
import type { PeekOptions } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import { counted, EXIT, paragraph, tell } from '../shared';
import { once } from './filter-flags';
import { Progress, terminalLogger } from './progress';

export interface QueuedFlags {
  retryQueue?: string;
  storageQueue?: string;
}

/** `--storage-queue` is accepted even where it cannot work, so that the error can say why. */
export function addQueuedFlags(command: Command, { takesStorageQueues = false } = {}): Command {
  return command
    .option('--retry-queue <name>', 'with a subscription, its retry queue', once)
    .addOption(
      new Option('--storage-queue <name>', 'a Storage Queue, whose poison queue shows its first 32')
        .argParser(once)
        .conflicts(['source', 'retryQueue'])
        .hideHelp(!takesStorageQueues),
    );
}

/** Shows a peek's progress, and afterwards warns of the messages that it could not search. */
export class PeekProgress {
  read = 0;
  private unsearched = 0;
  private firstProblem = '';
  private readonly progress = new Progress('Read');

  readonly options: Pick<PeekOptions, 'onScan' | 'onUnsearched' | 'logger'> = {
    logger: terminalLogger,
    onScan: (count) => {
      this.read = count;
      this.progress.update(count);
    },
    onUnsearched: ({ problem }) => {
      if (this.unsearched++ === 0) this.firstProblem = problem;
    },
  };

  async during<Result>(peek: Promise<Result>): Promise<Result> {
    const result = await this.progress.during(peek);
    if (this.unsearched > 0) this.warnOfUnsearched();
    return result;
  }

  private warnOfUnsearched(): void {
    tell(
      paragraph(
        `${counted(this.unsearched, 'message')} could not be searched, and may match. ${this.firstProblem}`,
      ),
    );
    process.exitCode ||= EXIT.incomplete;
  }
}
