import { describeError, errorLine } from '@holdfast/core';
import type {
  Archive,
  ArchiveEntry,
  ArchiveFilter,
  ArchiveRecord,
  RecordHistory,
} from '@holdfast/dlq-archiver';
import type { StepSummary } from '@holdfast/inbox';
import { Option, type Command } from 'commander';

import {
  CommandError,
  examples,
  EXIT,
  print,
  printable,
  printableLines,
  printJson,
  table,
  tell,
  write,
} from '../../shared';
import { entryColumns } from '../entry-table';
import { someText, sourceOption } from '../filter-flags';
import { addInboxFlags, inboxIn, type InboxFlags } from '../inbox-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { recordJson } from '../record-json';
import { recordText } from '../record-text';
import { searching } from '../searching';

interface Flags extends ArchiveFlags, InboxFlags {
  source?: string;
  body?: boolean;
}

const MAX_CANDIDATES = 20;

async function firstEntries(
  archive: Archive,
  filter: ArchiveFilter,
  limit: number,
): Promise<ArchiveEntry[]> {
  const entries: ArchiveEntry[] = [];
  await searching(async (options) => {
    for await (const entry of archive.list(filter, options))
      if (entries.push(entry) === limit) break;
  });
  return entries;
}

export async function recordIdFor(archive: Archive, id: string, source?: string): Promise<string> {
  const { isRecordId } = await import('@holdfast/dlq-archiver');
  if (isRecordId(id)) return id;
  // A short id takes a scan to find, so the index of message ids is asked first.
  const candidates = await firstEntries(archive, { source, messageId: id }, MAX_CANDIDATES);
  if (candidates.length === 0) candidates.push(...(await firstEntries(archive, { source, id }, 1)));
  const [only, another] = candidates;
  if (!only) {
    throw new CommandError(
      `No record or message has the id "${id}". "holdfast dlq list --containing" searches the bodies, and "holdfast dlq peek" what has not been archived.`,
      EXIT.notFound,
    );
  }
  if (!another) return only.id;
  const stream = process.stderr;
  const { head, rowOf } = await entryColumns({ stream });
  tell(table(head, candidates.map(rowOf), { stream }));
  // A replay that fails again leaves a second record of the same message.
  const [waiting, alsoWaiting] = candidates.filter(({ status }) => status === 'archived');
  if (!waiting || alsoWaiting || candidates.length === MAX_CANDIDATES)
    throw new CommandError(`Several records have the message id "${id}". Name one by its own id.`);
  tell('Showing the one that is still archived.\n');
  return waiting.id;
}

/** The record is worth showing even if its inbox cannot be read. */
async function stepsOf(archive: Archive, id: string, flags: Flags): Promise<StepSummary[]> {
  const { tableInbox } = await import('@holdfast/inbox');
  const inbox = tableInbox(inboxIn(flags));
  return archive.steps(id, inbox).catch((error: unknown) => {
    const cause = printable(errorLine(describeError(error)));
    tell(`The table "${flags.inboxTable}" could not be read, so no steps are shown. (${cause})`);
    return [];
  });
}

/** Most records have no history, so it is looked up only if the record shows signs of one. */
async function historyOf(
  archive: Archive,
  record: ArchiveRecord,
): Promise<RecordHistory | undefined> {
  const { recordHistory } = await import('@holdfast/dlq-archiver');
  const { id, runs, editedIn, replays, timesReplayed } = record;
  return runs || editedIn || replays + timesReplayed > 0
    ? recordHistory({ archive, id })
    : undefined;
}

async function writeBody({ message, system }: ArchiveRecord): Promise<void> {
  if (!process.stdout.isTTY) return write(message.body);
  const { readableBody } = await import('@holdfast/dlq-archiver');
  return write(`${printableLines(readableBody(message, { system, maxLength: Infinity }).text)}\n`);
}

async function show(id: string, flags: Flags): Promise<void> {
  const archive = await openArchive(flags);
  const record = await archive.get(await recordIdFor(archive, id, flags.source));
  if (flags.body) return writeBody(record);
  const steps = await stepsOf(archive, record.id, flags);
  if (steps.length === 0 && record.reason === 'OutcomeUnknown')
    tell(
      `The table "${flags.inboxTable}" shows no steps for it. If its handler uses once, check --inbox-table.`,
    );
  if (flags.json) printJson({ ...recordJson(record), ...(steps.length > 0 && { steps }) });
  else print(await recordText(record, steps, await historyOf(archive, record)));
}

export function addShow(dlq: Command): void {
  const command = dlq
    .command('show')
    .description('show one record with its message and its steps')
    .argument('<id>', "a record's full or short id, or a message id", someText)
    .addOption(sourceOption())
    .addOption(new Option('--body', "only the body's exact bytes").conflicts('json'))
    .option('--json', 'print the record as JSON, with its exact message');
  addInboxFlags(addArchiveFlags(command))
    .addHelpText(
      'after',
      examples(
        ['By message id', 'dlq show order-1042'],
        ['Save a body', 'dlq show orders/20260301T221507123Z-000042-9f3a1c2b --body > order.json'],
      ),
    )
    .action(show);
}
