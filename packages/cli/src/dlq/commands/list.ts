import { truncate } from '@holdfast/core';
import type { ArchiveEntry, ArchiveRecord } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import { examples, figure, jsonText, table, tell, wholeNumber, write } from '../../shared';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import {
  addArchiveFlags,
  NO_RECORDS,
  openArchive,
  readableRecords,
  type ArchiveFlags,
} from '../open-archive';
import { decodedText } from '../shown-body';

interface Flags extends ArchiveFlags, FilterFlags {
  containing?: string;
  limit?: number;
  all?: boolean;
}

const DEFAULT_LIMIT = 50;
const ROWS_PER_TABLE = 1_000;
const WIDEST = { messageId: 36, reason: 26, error: 200 };

function causeText({ reason, description }: ArchiveEntry): string {
  if (!description) return reason;
  if (description.startsWith(reason)) return description;
  return `${truncate(reason, WIDEST.reason)}: ${description}`;
}

export function entryTable(entries: ArchiveEntry[]): string {
  const rows = entries.map((entry) => [
    entry.id,
    entry.status,
    truncate(entry.messageId, WIDEST.messageId),
    truncate(causeText(entry), WIDEST.error),
  ]);
  return table(['RECORD', 'STATUS', 'MESSAGE ID', 'CAUSE'], rows);
}

async function* withBodyText(
  records: AsyncIterable<ArchiveRecord>,
  text: string,
): AsyncGenerator<ArchiveEntry> {
  for await (const { message, ...entry } of records) {
    if (message.body.includes(text) || decodedText(message)?.includes(text)) yield entry;
  }
}

async function* firstOf(
  entries: AsyncIterable<ArchiveEntry>,
  limit: number,
  onMore: () => void,
): AsyncGenerator<ArchiveEntry> {
  let count = 0;
  for await (const entry of entries) {
    if (count++ === limit) return onMore();
    yield entry;
  }
}

async function writeJson(entries: AsyncIterable<ArchiveEntry>): Promise<void> {
  let before = '[';
  for await (const entry of entries) {
    await write(`${before}\n  ${jsonText(entry)}`);
    before = ',';
  }
  await write(before === '[' ? '[]\n' : '\n]\n');
}

async function writeTables(entries: AsyncIterable<ArchiveEntry>): Promise<void> {
  const { batches } = await import('@holdfast/dlq-archiver');
  let isEmpty = true;
  for await (const batch of batches(entries, { count: ROWS_PER_TABLE })) {
    await write(`${entryTable(batch)}\n`);
    isEmpty = false;
  }
  if (isEmpty) tell(NO_RECORDS);
}

async function list(flags: Flags): Promise<void> {
  const filter = filterIn(flags);
  const archive = await openArchive(flags);
  const limit = flags.limit ?? (flags.all || flags.json ? Infinity : DEFAULT_LIMIT);
  let hasMore = false;
  const matches = flags.containing
    ? withBodyText(readableRecords(archive, filter), flags.containing)
    : archive.list(filter);
  const entries = firstOf(matches, limit, () => (hasMore = true));
  await (flags.json ? writeJson(entries) : writeTables(entries));
  if (hasMore)
    tell(`These are the oldest ${figure(limit)}. Use --since, --limit or --all for more.`);
}

export function addList(dlq: Command): void {
  const command = dlq
    .command('list')
    .description('list records, oldest first')
    .option(
      '--limit <count>',
      `how many (default: ${DEFAULT_LIMIT}; with --json, all)`,
      wholeNumber(1),
    )
    .addOption(new Option('--all', 'every record that matches').conflicts('limit'))
    .option('--json', 'print a JSON array');
  addFilterFlags(command, 'all').option(
    '--containing <text>',
    'exact text in the body; slower, as it reads each message',
    once,
  );
  addArchiveFlags(command)
    .addHelpText(
      'after',
      examples(
        ['The last two hours of a queue', 'dlq list --source orders --since 2h'],
        ['What became of one message', 'dlq list --message-id order-1042'],
        ['By an id that only its body has', 'dlq list --source orders --containing A-1042'],
      ),
    )
    .action(list);
}
