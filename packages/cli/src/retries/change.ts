import { safeText } from '@holdfast/core';
import type { RetryResult } from '@holdfast/dlq-archiver';

import { filterIn, type FilterFlags } from '../dlq/filter-flags';
import { filterWords } from '../dlq/filter-words';
import { archiveIfAny, explainFailure, openArchive, type ArchiveFlags } from '../dlq/open-archive';
import { Progress } from '../dlq/progress';
import { PeekProgress, type QueuedFlags } from '../dlq/queued';
import {
  counted,
  EXIT,
  figure,
  interruptSignal,
  nextCommand,
  paragraph,
  print,
  printable,
  printJson,
  serviceBusConnection,
  sourceNameIn,
  tell,
} from '../shared';

export interface RetryFlags extends ArchiveFlags, FilterFlags, QueuedFlags {}

export interface ChangeFlags extends RetryFlags {
  why?: string;
  dryRun?: boolean;
  yes?: boolean;
}

type Action = 'hurry' | 'cancel';

export const NONE_WAITING =
  'No waiting retries match. A session retries in place, and a Storage Queue hides its message, so neither shows here.';

const MAX_WHY_IN_FILTER = 200;

const WORDS = {
  hurry: {
    verb: 'Hurry',
    doing: 'Hurrying',
    done: 'hurried',
    doubt: 'were sent, and may run twice',
  },
  cancel: {
    verb: 'Archive and cancel',
    doing: 'Cancelling',
    done: 'archived and cancelled',
    doubt: 'were archived, but may still run',
  },
};

const retriesText = (count: number): string => counted(count, 'retry', 'retries');

function resultText(action: Action, result: RetryResult, isDryRun = false): string {
  const { done, due, inDoubt, failed, pending } = result;
  const words = WORDS[action];
  const lines = [
    isDryRun
      ? `${retriesText(pending)} would be ${words.done}.`
      : `${retriesText(done)} ${words.done}.`,
    due > 0 && `${figure(due)} left alone: due within 20 seconds, or gone already.`,
    inDoubt > 0 &&
      `${figure(inDoubt)} ${words.doubt}: the broker may not have cancelled them in time.`,
    failed > 0 && `${figure(failed)} were refused, and still wait.`,
    !isDryRun && pending > 0 && `${figure(pending)} still wait. Run this again for them.`,
  ];
  return lines.filter((line) => line !== false).join('\n');
}

function exitCodeOf(action: Action, { stopped, due, inDoubt, failed }: RetryResult): number {
  if (stopped) return stopped.reason === 'aborted' ? EXIT.interrupted : EXIT.failed;
  // A retry that was due anyway counts as hurried.
  return inDoubt + failed + (action === 'cancel' ? due : 0) > 0 ? EXIT.incomplete : EXIT.done;
}

/** Counts, asks, and then changes exactly the retries that were counted. */
export async function changeRetries(
  action: Action,
  flags: ChangeFlags,
  isApproved: (question: string) => Promise<boolean>,
): Promise<void> {
  const { cancelRetries, hurryRetries } = await import('@holdfast/dlq-archiver');
  const peeking = new PeekProgress();
  const connection = serviceBusConnection(flags);
  const options = {
    connection,
    source: sourceNameIn(flags),
    filter: filterIn(flags),
    ...peeking.options,
  };
  const archive =
    action === 'cancel'
      ? await openArchive(flags, { filledFrom: { connection } })
      : await archiveIfAny(flags, connection);
  const run = (more: object): Promise<RetryResult> =>
    action === 'cancel'
      ? cancelRetries({ ...options, archive: archive!, why: flags.why!, ...more })
      : hurryRetries({ ...options, archive, why: flags.why, ...more });

  const { ids, ...plan } = await explainFailure('the waiting retries', () =>
    peeking.during(run({ dryRun: true })),
  );
  let result: RetryResult = plan;
  if (!flags.dryRun && plan.pending > 0) {
    const sources = printable(plan.sources.join(', '));
    if (!(await isApproved(`${WORDS[action].verb} ${retriesText(plan.pending)} of ${sources}?`)))
      return;
    const progress = new Progress(WORDS[action].doing, plan.pending);
    const onProgress = ({ matched, pending }: RetryResult): void =>
      progress.update(matched - pending);
    result = await progress.during(
      run({ ids, onScan: undefined, onProgress, signal: interruptSignal() }),
    );
    result = { ...result, matched: plan.matched, due: plan.due + result.due };
  }

  if (flags.json) printJson(result);
  else if (result.matched === 0) tell(paragraph(NONE_WAITING));
  else print(resultText(action, result, flags.dryRun));
  if (result.stopped) tell(paragraph(`Stopped. ${result.stopped.message}`));
  if (action === 'cancel' && result.done > 0) {
    // Filtering on --why keeps retries that were cancelled earlier out of the replay.
    const errorText = safeText(flags.why!, MAX_WHY_IN_FILTER);
    const chosen = filterWords({ ...options.filter, reason: 'RetryCancelled', errorText });
    for (const source of result.sources)
      tell(
        `To replay them later: ${nextCommand(flags, 'dlq', 'replay', '--source', source, '--status', 'discarded', ...chosen)}`,
      );
  }
  if (!flags.dryRun) process.exitCode = exitCodeOf(action, result) || process.exitCode;
}
