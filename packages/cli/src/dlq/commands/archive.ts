import type { DeadLetterSource, DrainResult } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import {
  CommandError,
  confirm,
  counted,
  entityName,
  examples,
  EXIT,
  figure,
  interruptSignal,
  print,
  printable,
  printJson,
  proxyOption,
  serviceBusConnection,
  serviceBusOption,
  transportOption,
  sourceIn,
  storageConnection,
  tell,
  wholeNumber,
  yesOption,
  type SourceFlags,
} from '../../shared';
import { once } from '../filter-flags';
import { addArchiveFlags, openArchive, explainFailure, type ArchiveFlags } from '../open-archive';
import { Progress, terminalLogger } from '../progress';

interface Flags extends ArchiveFlags, SourceFlags {
  storageQueue?: string;
  triage: 'none' | 'by-cause';
  maxRoundTrips?: number;
  watch?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

const NO_RETRY_QUEUE =
  "Without --retry-queue, the dead letters of this subscription's retry queue are left out, and a replay needs --to.";

function deadLetterSource(flags: Flags): DeadLetterSource {
  if (flags.storageQueue === undefined)
    return { connection: serviceBusConnection(flags), ...sourceIn(flags) };
  const connection = storageConnection({ ...flags, storage: flags.connection ?? flags.storage });
  return { connection, storageQueue: entityName(flags.storageQueue, flags) };
}

const nameOf = (source: DeadLetterSource): string =>
  source.storageQueue ??
  source.queueName ??
  `${source.topicName}/subscriptions/${source.subscriptionName}`;

const moved = ({ archived, retried, rescheduled, discarded }: DrainResult): number =>
  archived + retried + rescheduled + discarded;

function summary(result: DrainResult): string[] {
  const { archived, retried, rescheduled, discarded, failed, locked } = result;
  const lines = [
    `Archived ${counted(archived, 'dead letter')}.`,
    retried > 0 && `Sent ${figure(retried)} back at once.`,
    rescheduled > 0 && `Rescheduled ${figure(rescheduled)}.`,
    discarded > 0 && `Discarded ${figure(discarded)}.`,
    failed > 0 && `Left ${figure(failed)} that the archive refused.`,
    locked > 0 && `Left ${figure(locked)} that another receiver has locked. Run this again later.`,
  ];
  return lines.filter((line) => line !== false);
}

async function archive(flags: Flags): Promise<void> {
  const { countDeadLetters, drainDeadLetters, triageByCause } =
    await import('@holdfast/dlq-archiver');
  const { holdfastCommand } = await import('@holdfast/monitoring');
  if (!(flags.queue ?? flags.topic ?? flags.storageQueue))
    throw new CommandError('Give --queue, --topic and --subscription, or --storage-queue.');
  const source = deadLetterSource(flags);
  const name = printable(nameOf(source));
  const archive = await openArchive(flags, { creating: true });
  const waiting = await explainFailure(`the dead letters of "${name}"`, () =>
    countDeadLetters(source, terminalLogger),
  );
  const amount = `${waiting.isPartial ? 'at least ' : ''}${counted(waiting.count, 'dead letter')}`;
  if (waiting.isPartial) tell('There may be many more: an exact count needs Manage rights.');
  if (source.topicName && !source.retryQueue) tell(NO_RETRY_QUEUE);
  if (flags.dryRun) return flags.json ? printJson(waiting) : print(`${name} has ${amount}.`);

  const verb = flags.triage === 'none' ? 'Move' : 'Triage';
  const more = flags.watch ? ', and all that follow,' : '';
  if (waiting.count > 0 || flags.watch)
    await confirm(`${verb} ${amount} of ${name}${more} into the table "${flags.table}"?`, flags);

  const signal = interruptSignal();
  const progress = new Progress(
    'Archiving',
    flags.watch || waiting.isPartial ? undefined : waiting.count,
  );
  const result = await progress.during(
    drainDeadLetters({
      ...source,
      archive,
      triage: flags.triage === 'by-cause' ? triageByCause() : undefined,
      maxRoundTrips: flags.maxRoundTrips,
      continuous: flags.watch,
      signal,
      // No alerts: the user is watching the terminal.
      alerts() {},
      onProgress: (totals) => progress.update(moved(totals)),
      logger: terminalLogger,
    }),
  );
  if (flags.json) printJson(result);
  else print(summary(result).join('\n'));
  if (result.archived > 0) tell(`Next: ${holdfastCommand('dlq', 'stats', '--source', name)}`);
  if (signal.aborted && !flags.watch) process.exitCode = EXIT.interrupted;
  else if (result.failed + result.locked > 0) process.exitCode = EXIT.incomplete;
}

export function addArchive(dlq: Command): void {
  const command = dlq
    .command('archive')
    .description('move dead letters into the archive')
    .optionsGroup('Whose dead letters:')
    .option('--source, --queue <name>', 'a Service Bus queue, or topic/subscriptions/name', once)
    .option('--topic <name>', 'with --subscription', once)
    .option('--subscription <name>', 'with --topic', once)
    .option('--retry-queue <name>', "the subscription's retry queue, where replays go", once)
    .addOption(
      new Option('--storage-queue <name>', 'a Storage Queue, whose poison queue is read')
        .argParser(once)
        .conflicts(['queue', 'topic', 'subscription', 'retryQueue']),
    )
    .optionsGroup('Options:')
    .addOption(
      new Option('--triage <preset>', 'by-cause sends lock, timeout, busy and quota causes back')
        .choices(['none', 'by-cause'])
        .default('none'),
    )
    .option(
      '--max-round-trips <count>',
      'how often triage sends one back (default: 3)',
      wholeNumber(0),
    )
    .option('--watch', 'go on until Ctrl-C')
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addArchiveFlags(command)
    .addOption(serviceBusOption())
    .addOption(transportOption())
    .addOption(proxyOption())
    .addHelpText(
      'after',
      examples(
        ['A queue', 'dlq archive --queue orders'],
        [
          'A subscription',
          'dlq archive --topic events --subscription billing --retry-queue billing-retry',
        ],
        ['Unattended, as they come', 'dlq archive --queue orders --watch --yes'],
      ),
    )
    .action(archive);
}
