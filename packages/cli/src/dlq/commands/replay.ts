import type { ReplayOptions, ReplayResult } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import {
  CommandError,
  confirm,
  counted,
  durationText,
  entityName,
  examples,
  EXIT,
  interruptSignal,
  parseDuration,
  parseRate,
  print,
  printJson,
  proxyOption,
  serviceBusConnection,
  serviceBusOption,
  transportOption,
  storageConnection,
  tell,
  wholeNumber,
  yesOption,
} from '../../shared';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import { tellNoRecords } from '../no-records';
import { addArchiveFlags, openArchive, explainFailure, type ArchiveFlags } from '../open-archive';
import { Progress, terminalLogger } from '../progress';
import { stopText, totalsText } from '../replay-text';

interface Flags extends ArchiveFlags, FilterFlags {
  to?: string;
  rate: number;
  canary: number;
  canaryTimeout?: number;
  maxFailures?: number;
  includeExpired?: boolean;
  queueConnection?: string;
  dryRun?: boolean;
  yes?: boolean;
}

const NONE_WAITING = 'What has been replayed or discarded is sent again only if --status names it.';

async function report(result: ReplayResult, flags: Flags): Promise<void> {
  if (flags.json) printJson(result);
  else print(totalsText(result));
  if (result.matched === 0) await tellNoRecords(flags);
  if (result.matched === 0 && !flags.status) tell(NONE_WAITING);
  if (result.stopped) tell(stopText(result.stopped));
  if (result.stopped?.reason === 'aborted') process.exitCode = EXIT.interrupted;
  else if (result.stopped?.reason === 'error') process.exitCode = EXIT.failed;
  else if (!flags.dryRun && result.sent < result.matched) process.exitCode = EXIT.incomplete;
}

/** An interrupted replay stops counting, so the dry run's totals supply the rest. */
function withUnseen(result: ReplayResult, plan: ReplayResult): ReplayResult {
  if (!result.stopped || result.matched >= plan.matched) return result;
  const whole = { ...result, matched: plan.matched };
  whole.pending += plan.matched - result.matched;
  for (const held of ['expired', 'outcomeUnknown', 'noTarget'] as const) {
    const unseen = Math.min(Math.max(plan[held] - result[held], 0), whole.pending);
    whole[held] += unseen;
    whole.pending -= unseen;
  }
  return whole;
}

const REPEATS_CALLS =
  'Calls that may have taken effect will be made again. Check each outcome first: "holdfast dlq show" names the step in doubt.';

function question({ pending }: ReplayResult, { rate, canary }: Flags): string {
  const pace = `${Number(rate.toFixed(2))} a second (about ${durationText(Math.max(pending / rate, 1) * 1_000)})`;
  const caution = canary > 0 && pending > canary ? `, after a canary of ${canary}` : '';
  return `Send ${counted(pending, 'message')} at ${pace}${caution}?`;
}

/** Storage Queue records and dry runs need no Service Bus connection. */
function busIfAny(flags: Flags): ReplayOptions['connection'] | undefined {
  try {
    return serviceBusConnection(flags);
  } catch (error) {
    if (error instanceof CommandError) return undefined;
    throw error;
  }
}

async function replayRecords(flags: Flags): Promise<void> {
  const { replay } = await import('@holdfast/dlq-archiver');
  const filter = { ...filterIn(flags), asOf: new Date() };
  const queueConnection = storageConnection({
    ...flags,
    storage: flags.queueConnection ?? flags.storage,
  });
  const options: Omit<ReplayOptions, 'connection'> = {
    archive: await openArchive(flags),
    queueConnection,
    filter,
    target: flags.to && entityName(flags.to, flags),
    ratePerSecond: flags.rate,
    canary: flags.canary,
    canaryTimeoutMs: flags.canaryTimeout,
    maxFailures: flags.maxFailures,
    includeExpired: flags.includeExpired,
    logger: terminalLogger,
  };
  // A dry run connects to no queue, and shows whether Service Bus is needed at all.
  const plan = await replay({
    ...options,
    connection: busIfAny(flags) ?? queueConnection,
    dryRun: true,
  });
  if (flags.dryRun) return report(plan, flags);
  if (plan.pending === 0) return report({ ...plan, targets: undefined }, flags);
  const needsBus = plan.targets?.some(({ system }) => system === 'servicebus');
  const connection = needsBus ? serviceBusConnection(flags) : queueConnection;
  if (!flags.yes) tell(totalsText(plan));
  if ([flags.reason ?? []].flat().some((reason) => /^OutcomeUnknown$/i.test(reason)))
    tell(REPEATS_CALLS);
  await confirm(question(plan, flags), flags);

  const progress = new Progress('Replaying', plan.pending);
  const onProgress: ReplayOptions['onProgress'] = ({ sent, waitingForCanary }) =>
    progress.update(sent, waitingForCanary ? 'watching the canary' : undefined);
  const queues = plan.targets?.map(({ queue }) => `"${queue}"`).join(' or ');
  const sending = explainFailure(`the queue ${queues}`, () =>
    replay({ ...options, connection, signal: interruptSignal(), onProgress }),
  );
  await report(withUnseen(await progress.during(sending), plan), flags);
}

export function addReplay(dlq: Command): void {
  const command = dlq
    .command('replay')
    .description('send records again, for as long as they succeed')
    .option('--to <queue>', 'where to send (default: the queue stored with each record)', once)
    .option('--rate <rate>', 'messages a second, or such as 30/min', parseRate, 50)
    .option('--canary <count>', 'how many must succeed first; 0 for none', wholeNumber(0), 10)
    .option('--canary-timeout <time>', 'how long to wait for them (default: 2m)', parseDuration)
    .option(
      '--max-failures <count>',
      'stop at this many in 30s; 0 for never (default: 10)',
      wholeNumber(0),
    )
    .option('--include-expired', 'also send messages past their expiry, without it')
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addArchiveFlags(addFilterFlags(command, 'archived'))
    .addOption(serviceBusOption())
    .addOption(transportOption())
    .addOption(proxyOption())
    .option(
      '--queue-connection <value>',
      "for Storage Queues in another account than the archive's",
    )
    .addHelpText(
      'after',
      examples(
        ['See what would be sent', 'dlq replay --source orders --dry-run'],
        [
          'One outage, gently',
          'dlq replay --source orders --reason RetriesExhausted --since 6h --rate 10',
        ],
        ['One message', 'dlq replay --message-id order-1042'],
      ),
    )
    .action(replayRecords);
}
