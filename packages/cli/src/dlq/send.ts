import type { ReplayOptions, ReplayProgress, ReplayResult } from '@holdfast/dlq-archiver';

import {
  confirm,
  counted,
  durationText,
  EXIT,
  figure,
  interruptSignal,
  nextCommand,
  paragraph,
  print,
  printable,
  printJson,
  serviceBusConnection,
  tell,
} from '../shared';
import { diffText } from './diff-text';
import { explainFailure } from './open-archive';
import { Progress } from './progress';
import type { SendFlags } from './replay-flags';
import { stopText, totalsText } from './replay-text';

const DIFFS_SHOWN = 3;

const REPEATS_CALLS =
  'Calls that may have taken effect will be made again, except steps that are marked as finished. "holdfast dlq show" names any step that is still in doubt.';

export function report(result: ReplayResult, flags: SendFlags): void {
  const { stopped, runId, failedAgain } = result;
  if (flags.json) printJson(result);
  else print(totalsText(result));
  if (stopped) tell(stopText(stopped));
  else if (failedAgain) tell(`Failed again so far: ${figure(failedAgain)}.`);
  if (runId && result.sent > 0)
    tell(`What became of them: ${nextCommand(flags, 'dlq', 'runs', runId)}`);
  const isIncomplete = stopped || (!flags.dryRun && result.sent < result.matched);
  if (stopped?.reason === 'aborted') process.exitCode = EXIT.interrupted;
  else if (stopped?.reason === 'error') process.exitCode = EXIT.failed;
  else if (isIncomplete) process.exitCode = EXIT.incomplete;
}

/** An interrupted replay stops counting, so the dry run's totals supply the rest. */
function withUncounted(result: ReplayResult, plan: ReplayResult): ReplayResult {
  if (!result.stopped || result.matched >= plan.matched) return result;
  const whole = { ...result, matched: plan.matched };
  whole.pending += plan.matched - result.matched;
  for (const held of [
    'expired',
    'outcomeUnknown',
    'noTarget',
    'notEdited',
    'unknownKey',
  ] as const) {
    const uncounted = Math.min(Math.max(plan[held] - result[held], 0), whole.pending);
    whole[held] += uncounted;
    whole.pending -= uncounted;
  }
  return whole;
}

function question({ pending }: ReplayResult, options: ReplayOptions): string {
  const { ratePerSecond: rate, canary = 0 } = options;
  const what = counted(pending, 'message');
  if (!rate) return `Send ${what}?`;
  const pace = `${Number(rate.toFixed(2))} a second (about ${durationText(Math.max(pending / rate, 1) * 1_000)})`;
  const caution = canary > 0 && pending > canary ? `, after a canary of ${canary}` : '';
  return `Send ${what} at ${pace}${caution}?`;
}

async function tellDiffs(options: ReplayOptions, plan: ReplayResult): Promise<void> {
  const { previewEdit, shortIdOf } = await import('@holdfast/dlq-archiver');
  const { archive, filter, patch, body } = options;
  let shown = 0;
  // The dry run has reported what cannot be read.
  for await (const preview of previewEdit({ archive, filter, patch, body, onUnreadable() {} })) {
    if (!preview.diff) continue;
    tell(`${printable(preview.messageId)} (record ${shortIdOf(preview.id)})`);
    tell(`${diffText(preview.diff, process.stderr)}\n`);
    if (++shown === DIFFS_SHOWN) break;
  }
  if (plan.pending > shown) tell(`These are the first ${shown} of ${figure(plan.pending)}.`);
}

function noteOf({ waitingForCanary, parked }: ReplayProgress): string | undefined {
  if (!waitingForCanary) return undefined;
  return parked > 0 ? `canary: ${parked} parked` : 'watching the canary';
}

/** Shows what would be sent, asks, and sends it. Gives the result, which it has reported. */
export async function planAndSend(options: ReplayOptions, flags: SendFlags): Promise<ReplayResult> {
  const { replay } = await import('@holdfast/dlq-archiver');
  // A dry run connects to no queue, and shows whether Service Bus is needed at all.
  const plan = await replay({ ...options, dryRun: true });
  if (plan.pending > 0 && (options.patch ?? options.body)) await tellDiffs(options, plan);
  if (flags.dryRun || plan.pending === 0) {
    report(flags.dryRun ? plan : { ...plan, targets: undefined }, flags);
    return plan;
  }
  const needsBus = plan.targets?.some(({ system }) => system === 'servicebus');
  const connection = needsBus ? serviceBusConnection(flags) : options.connection;
  if (!flags.yes) tell(totalsText(plan, process.stderr));
  if ([options.filter?.reason ?? []].flat().some((reason) => /^OutcomeUnknown$/i.test(reason)))
    tell(paragraph(REPEATS_CALLS));
  await confirm(question(plan, options), flags);

  const progress = new Progress('Replaying', plan.pending);
  const onProgress = (seen: ReplayProgress): void => progress.update(seen.sent, noteOf(seen));
  const queues = plan.targets?.map(({ queue }) => `"${queue}"`).join(' or ');
  const sending = explainFailure(`the queue ${queues}`, () =>
    replay({ ...options, connection, signal: interruptSignal(), onProgress }),
  );
  const result = withUncounted(await progress.during(sending), plan);
  report(result, flags);
  return result;
}
