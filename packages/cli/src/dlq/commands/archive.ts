import type {
  Archive,
  DrainResult,
  NamedSource,
  NamespaceDrainResult,
} from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import {
  CommandError,
  confirm,
  entityName,
  examples,
  EXIT,
  nextCommand,
  tellTarget,
  interruptSignal,
  print,
  printJson,
  serviceBusConnection,
  sourceIn,
  storageConnection,
  tell,
  wholeNumber,
  yesOption,
  type SourceFlags,
} from '../../shared';
import { amountText, planFor, sourceTable, type Connection, type Plan } from '../drain-plan';
import { drainText, forecastText, moved } from '../drain-text';
import { once } from '../filter-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { Progress, terminalLogger } from '../progress';

interface Flags extends ArchiveFlags, SourceFlags {
  storageQueue?: string;
  triage: 'none' | 'by-cause';
  maxRoundTrips?: number;
  all?: boolean;
  watch?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

function connectionIn(flags: Flags): Connection {
  if (flags.storageQueue === undefined) return serviceBusConnection(flags);
  return storageConnection({ ...flags, storage: flags.connection ?? flags.storage }, 'queue');
}

function namesIn(flags: Flags): NamedSource[] | undefined {
  if (flags.all) return undefined;
  if (flags.storageQueue) return [{ storageQueue: entityName(flags.storageQueue, flags) }];
  if (flags.queue ?? flags.topic) return [sourceIn(flags)];
  throw new CommandError(
    'Give --queue, --topic and --subscription, or --storage-queue; or --all for the whole namespace.',
  );
}

async function showDryRun(plan: Plan, flags: Flags): Promise<void> {
  const { previewTriage, triageByCause } = await import('@holdfast/dlq-archiver');
  const { connection, names, only, count, isPartial, sources } = plan;
  const actions =
    flags.triage === 'by-cause' && count > 0
      ? await previewTriage({
          connection,
          source: names?.[0],
          triage: triageByCause(),
          maxRoundTrips: flags.maxRoundTrips,
          onProblem() {},
          logger: terminalLogger,
        })
      : undefined;
  if (flags.json)
    return printJson({ count, isPartial, sources: only ? undefined : sources, actions });
  if (!only && count > 0) print(sourceTable(plan));
  print(
    only
      ? `${plan.subject} has ${amountText(plan)}.`
      : `There are ${amountText(plan)} in ${plan.subject}.`,
  );
  if (actions) print(`\n${forecastText(actions)}`);
}

async function drain(plan: Plan, archive: Archive, flags: Flags): Promise<void> {
  const { drainDeadLetters, drainNamespace, triageByCause } =
    await import('@holdfast/dlq-archiver');
  const { connection, names, only } = plan;
  const signal = interruptSignal();
  const progress = new Progress(
    'Archiving',
    flags.watch || plan.isPartial ? undefined : plan.count,
  );
  const options = {
    archive,
    triage: flags.triage === 'by-cause' ? triageByCause() : undefined,
    maxRoundTrips: flags.maxRoundTrips,
    continuous: flags.watch,
    signal,
    // No alerts: the user is watching the terminal.
    alerts() {},
    onProgress: (totals: DrainResult) => progress.update(moved(totals)),
    logger: terminalLogger,
  };
  const result = await progress.during<DrainResult & Partial<NamespaceDrainResult>>(
    only
      ? drainDeadLetters({ ...options, ...only.options, connection })
      : drainNamespace({ ...options, connection: connection as string, sources: names }),
  );
  if (flags.json) printJson(result);
  else print(drainText(result));
  const source = only ? ['--source', only.name] : [];
  if (result.archived > 0) tell(`Next: ${nextCommand(flags, 'dlq', 'stats', ...source)}`);
  const hasLeftSome =
    result.failed + result.locked > 0 || result.sources?.some(({ problem }) => problem);
  if (signal.aborted && !flags.watch) process.exitCode = EXIT.interrupted;
  else if (hasLeftSome) process.exitCode = EXIT.incomplete;
}

async function archive(flags: Flags): Promise<void> {
  const names = namesIn(flags);
  const connection = connectionIn(flags);
  const system = flags.storageQueue ? 'storagequeue' : 'servicebus';
  const archive = await openArchive(flags, { filledFrom: { connection, system } });
  const plan = await planFor(connection, names);
  if (flags.dryRun) return showDryRun(plan, flags);

  if (!plan.only && plan.count > 0 && !flags.yes) tell(sourceTable(plan));
  const verb = flags.triage === 'none' ? 'Move' : 'Triage';
  const more = flags.watch ? ', and all that follow,' : '';
  if (plan.count > 0 || flags.watch)
    await confirm(
      `${verb} ${amountText(plan)} of ${plan.subject}${more} into the table "${flags.table}"?`,
      flags,
    );
  // It may not end for days.
  if (flags.watch && flags.yes) tellTarget();
  await drain(plan, archive, flags);
}

export function addArchive(dlq: Command): void {
  const command = dlq
    .command('archive')
    .description('move dead letters into the archive')
    .optionsGroup('Whose dead letters:')
    .option('--source, --queue <name>', 'a queue, a topic or topic/subscriptions/name', once)
    .option('--topic <name>', 'with --subscription', once)
    .option('--subscription <name>', 'with --topic', once)
    .option('--retry-queue <name>', "the subscription's retry queue, where replays go", once)
    .addOption(
      new Option('--storage-queue <name>', 'a Storage Queue, whose poison queue is read')
        .argParser(once)
        .conflicts(['queue', 'topic', 'subscription', 'retryQueue']),
    )
    .addOption(
      new Option('--all', 'every queue and subscription; needs Manage rights').conflicts([
        'queue',
        'topic',
        'subscription',
        'retryQueue',
        'storageQueue',
      ]),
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
    .option('--watch', 'keep running until Ctrl-C')
    .option('--dry-run', 'only count, and show what triage would do')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addArchiveFlags(command)
    .addHelpText(
      'after',
      examples(
        ['A queue', 'dlq archive --queue orders'],
        [
          'A subscription',
          'dlq archive --topic events --subscription billing --retry-queue billing-retry',
        ],
        ['The whole namespace', 'dlq archive --all'],
        ['Unattended, as they come', 'dlq archive --queue orders --watch --yes'],
      ),
    )
    .action(archive);
}
