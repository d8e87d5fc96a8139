// What `dlq peek` and `retries` share, as commands on messages that are still in a queue.
import type { PeekOptions } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import { counted, EXIT, figure, paragraph, showStatus, tell } from '../shared';
import { once } from './filter-flags';
import { terminalLogger } from './progress';

const REDRAW_MS = 200;

export interface QueuedFlags {
  retryQueue?: string;
  storageQueue?: string;
}

/** `--storage-queue` is taken even where it cannot work, so that the error can say why. */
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

/** Shows how far a long peek has come, and at its end what it could not search. */
export class PeekWatch {
  read = 0;
  private unsearched = 0;
  private firstProblem = '';
  private shownAt = performance.now();

  readonly options: Pick<PeekOptions, 'onScan' | 'onUnsearched' | 'logger'> = {
    logger: terminalLogger,
    onScan: (count) => {
      this.read = count;
      if (performance.now() - this.shownAt < REDRAW_MS) return;
      this.shownAt = performance.now();
      showStatus(`Read ${figure(count)}`);
    },
    onUnsearched: ({ problem }) => {
      if (this.unsearched++ === 0) this.firstProblem = problem;
    },
  };

  end(): void {
    showStatus('');
    if (this.unsearched === 0) return;
    tell(
      paragraph(
        `${counted(this.unsearched, 'message')} could not be searched, and may match. ${this.firstProblem}`,
      ),
    );
    process.exitCode ||= EXIT.incomplete;
  }
}
