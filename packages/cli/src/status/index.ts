import type { EntityStatus, NamespaceStatus } from '@holdfast/dlq-archiver';
import type { CircuitStatus } from '@holdfast/fleet';
import type { Command } from 'commander';

import {
  addArchiveFlags,
  archiveIfAny,
  explainFailure,
  type ArchiveFlags,
} from '../dlq/open-archive';
import { terminalLogger } from '../dlq/progress';
import { addSourceListFlags, sourcesIn, type SourceListFlags } from '../dlq/source-list-flags';
import {
  addBusFlags,
  examples,
  EXIT,
  ifConfigured,
  nextCommand,
  print,
  printJson,
  serviceBusConnection,
  showStatus,
  storageConnection,
  tell,
} from '../shared';
import { statusText } from './status-text';

interface Flags extends ArchiveFlags, SourceListFlags {
  fleetTable?: string;
  all?: boolean;
}

type Circuits = { circuits?: CircuitStatus[]; problems: string[] };

async function circuitsIn(connection: string, tableName?: string): Promise<Circuits> {
  const { CircuitAdmin } = await import('@holdfast/fleet');
  const { problemText } = await import('@holdfast/dlq-archiver');
  try {
    return { circuits: await new CircuitAdmin({ connection, tableName }).list(), problems: [] };
  } catch (error) {
    return { problems: [`The circuits could not be read. ${problemText(error)}`] };
  }
}

function nextArguments({
  source,
  kind,
  dead,
  archived,
  waiting,
}: EntityStatus): string[] | undefined {
  if (dead?.count)
    return ['dlq', 'peek', kind === 'storage-queue' ? '--storage-queue' : '--source', source];
  if (archived?.count) return ['dlq', 'stats', '--source', source, '--status', 'archived'];
  return waiting?.count ? ['retries', 'list', '--source', source] : undefined;
}

async function read(flags: Flags): Promise<NamespaceStatus & Circuits> {
  const { namespaceStatus } = await import('@holdfast/dlq-archiver');
  const sources = sourcesIn(flags);
  const storage = flags.storageQueue
    ? storageConnection(flags)
    : ifConfigured(() => storageConnection(flags));
  // An app that has only Storage Queues has no namespace.
  const bus = (): ReturnType<typeof serviceBusConnection> => serviceBusConnection(flags);
  const connection = sources && storage ? ifConfigured(bus) : bus();
  const archive = await archiveIfAny(flags, connection);
  const [status, fleet] = await Promise.all([
    explainFailure('the namespace', () =>
      namespaceStatus({
        connection,
        queueConnection: storage,
        archive,
        sources,
        logger: terminalLogger,
      }),
    ),
    archive && storage ? circuitsIn(storage, flags.fleetTable) : { problems: [] },
  ]);
  return { ...status, ...fleet, problems: [...status.problems, ...fleet.problems] };
}

async function status(flags: Flags): Promise<void> {
  showStatus('Reading');
  const result = await read(flags).finally(() => showStatus(''));
  const { entities, problems } = result;
  if (problems.length > 0 || entities.some((entity) => entity.problems.length > 0))
    process.exitCode = EXIT.incomplete;
  if (flags.json) return printJson(result);

  print(
    await statusText(result, {
      showsEmpty: Boolean(flags.all ?? flags.source ?? flags.storageQueue),
    }),
  );
  const words = entities.map(nextArguments).find(Boolean);
  tell(words ? `\nNext: ${nextCommand(flags, ...words)}` : '');
}

export function addStatusCommand(holdfast: Command): void {
  const command = holdfast
    .command('status')
    .summary('see what is wrong in a namespace')
    .description(
      "Shows each entity's counts and top causes, worst first, and the shared circuits. It changes nothing, and needs no storage account.",
    );
  addSourceListFlags(command)
    .option('--all', 'also show entities that are empty')
    .option('--json', 'print the status as JSON');
  addBusFlags(addArchiveFlags(command))
    .option('--fleet-table <name>', "the circuits' table (default: holdfastfleet)")
    .addHelpText(
      'after',
      examples(
        ['The whole namespace, with Manage rights', 'status'],
        [
          'With a key that can only listen',
          'status --source orders --source events/subscriptions/billing',
        ],
      ),
    )
    .action(status);
}
