import { addressOf } from '@holdfast/connections';
import { describeError, errorLine, HoldfastError } from '@holdfast/core';
import type { Archive } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import {
  CommandError,
  DEFAULT_TABLE,
  EXIT,
  ifConfigured,
  paragraph,
  settingsOption,
  storageConnection,
  storageOption,
  tell,
  type ConnectionFlags,
} from '../shared';

export interface ArchiveFlags extends ConnectionFlags {
  table: string;
  json?: boolean;
}

export function addArchiveFlags(command: Command): Command {
  return command
    .optionsGroup('Connections:')
    .addOption(storageOption())
    .option('--table <name>', "the archive's table", DEFAULT_TABLE)
    .addOption(settingsOption());
}

/** Wraps the first call to a service, so that a failure names the service and what to check. */
export async function explainFailure<Result>(
  what: string,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof HoldfastError && error.name !== 'TimeoutError') throw error;
    const { classify } = await import('@holdfast/classification');
    const advice =
      classify(error).kind === 'misconfigured'
        ? 'Check its name, and the key or role.'
        : 'Check the connection and the network.';
    const cause = errorLine(describeError(error)).replace(/\s+/g, ' ');
    throw new CommandError(`Cannot use ${what}. ${advice} (${cause})`, EXIT.failed);
  }
}

/** The broker from which a command moves messages into the archive. */
interface Origin {
  connection: string | object;
  system?: 'servicebus' | 'storagequeue';
}

/** A missing table reads as an empty one, so the user is warned, unless it is about to be filled. */
export async function openArchive(
  flags: ArchiveFlags,
  { filledFrom }: { filledFrom?: Origin } = {},
): Promise<Archive> {
  const { requireLastingArchive, tableArchive } = await import('@holdfast/dlq-archiver');
  const archive = tableArchive({ connection: storageConnection(flags), tableName: flags.table });
  if (filledFrom)
    requireLastingArchive('Refused', archive, filledFrom.connection, filledFrom.system);
  const table = `the table "${flags.table}"`;
  if (!(await explainFailure(table, () => archive.store.exists())) && !filledFrom)
    tell(
      paragraph(
        `This storage account does not have ${table}. Nothing has been archived yet, or --storage or --table is wrong.`,
      ),
    );
  return archive;
}

/** For commands where the archive is optional. Development storage is ignored if the namespace is real. */
export async function archiveIfAny(
  flags: ArchiveFlags,
  bus?: string | object,
): Promise<Archive | undefined> {
  const { tableArchive } = await import('@holdfast/dlq-archiver');
  const connection = ifConfigured(() => storageConnection(flags));
  if (connection === undefined) return undefined;
  const archive = tableArchive({ connection, tableName: flags.table });
  if (!archive.store.account?.isDevelopment || !bus || addressOf(bus, 'serviceBus')?.isDevelopment)
    return archive;
  tell(
    paragraph(
      'The storage account is for development and the namespace is not, so the account is left out. Name the right one with --storage.',
    ),
  );
  return undefined;
}
