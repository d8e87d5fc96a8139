import { maskSecrets } from '@holdfast/core';
import type {
  ArchiveStats,
  PeekedDeadLetter,
  PeekOptions,
  SourceProblem,
} from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import {
  addListingFlags,
  colors,
  counted,
  examples,
  EXIT,
  figure,
  firstOf,
  limitIn,
  nextCommand,
  paragraph,
  print,
  printableLines,
  printJson,
  serviceBusConnection,
  sourceNameIn,
  storageConnection,
  table,
  tell,
  write,
  writeJson,
  writeTable,
  type ListingFlags,
} from '../../shared';
import { entryColumns } from '../entry-table';
import { addFilterFlags, filterIn, type FilterFlags } from '../filter-flags';
import { filterWords } from '../filter-words';
import { topicHint, tellRetryQueueHint } from '../no-records';
import { addArchiveFlags, explainFailure, type ArchiveFlags } from '../open-archive';
import { addQueuedFlags, PeekProgress, type QueuedFlags } from '../queued';
import { messageJson } from '../record-json';
import { causeTable } from './stats';

interface Flags extends ArchiveFlags, FilterFlags, ListingFlags, QueuedFlags {
  bodies?: boolean;
  stats?: boolean;
}

type Library = typeof import('@holdfast/dlq-archiver');

const DEFAULT_LIMIT = 20;
const MAX_SOURCES_SUGGESTED = 5;
const TOP_CAUSES = 10;

async function writeRows(
  library: Library,
  letters: AsyncIterable<PeekedDeadLetter>,
  flags: Flags,
): Promise<unknown> {
  const { head, rowOf } = await entryColumns({ withSource: !flags.source && !flags.storageQueue });
  if (!flags.bodies) return writeTable(head, letters, rowOf);
  for await (const letter of letters) {
    const { kind, text, truncated } = library.readableBody(letter.message, {
      system: letter.system,
    });
    const body =
      kind === 'empty' ? '(no body)' : printableLines(maskSecrets(text)) + (truncated ? '…' : '');
    await write(`${table(head, [rowOf(letter)])}\n${body}\n\n`);
  }
}

/** Lists the first few and groups them all in one pass, since peeks count towards throttling. */
async function listAndGroup(
  library: Library,
  options: PeekOptions,
  flags: Flags,
): Promise<ArchiveStats> {
  const limit = limitIn(flags, DEFAULT_LIMIT);
  const counter = new library.StatsCounter();
  async function* first(): AsyncGenerator<PeekedDeadLetter> {
    let count = 0;
    for await (const letter of library.peekDeadLetters(options)) {
      counter.add(letter);
      if (count++ < limit) yield letter;
    }
  }
  await writeRows(library, first(), flags);
  return counter.result();
}

function summaryText(stats: ArchiveStats, listed: number, isFiltered: boolean): string {
  const sources = Object.entries(stats.bySource).sort(([, one], [, other]) => other - one);
  const where = sources.length === 1 ? ` in ${printableLines(sources[0]![0])}` : '';
  const more =
    listed > 0 && listed < stats.total
      ? ` The first ${figure(listed)} are above: see --limit and --all.`
      : '';
  const total = counted(stats.total, isFiltered ? 'matching dead letter' : 'dead letter');
  const sections = [`${colors().bold(total)}${where}.${more}`];
  if (sources.length > 1)
    sections.push(
      table(
        ['COUNT', 'SOURCE'],
        sources.map(([source, count]) => [count, source]),
      ),
    );
  if (stats.total > 1 || listed === 0) sections.push(causeTable(stats, TOP_CAUSES));
  return sections.join('\n\n');
}

function tellNextSteps(stats: ArchiveStats, { filter = {} }: PeekOptions, flags: Flags): void {
  const sources = Object.keys(stats.bySource);
  const only = sources.length === 1 ? ['--source', ...sources] : [];
  let whose = only.length > 0 ? only : flags.source ? ['--source', flags.source] : ['--all'];
  if (flags.storageQueue) whose = ['--storage-queue', flags.storageQueue];
  if (flags.retryQueue) whose = [...whose, '--retry-queue', flags.retryQueue];
  // Without a source, the filter alone would also match the records of other sources.
  const isFew = flags.source !== undefined || sources.length <= MAX_SOURCES_SUGGESTED;
  const scopes = isFew ? sources.map((source) => ['--source', source]) : [[]];
  tell('\nTo act on these, archive all dead letters there, then use the same filter:');
  tell(`  ${nextCommand(flags, 'dlq', 'archive', ...whose)}`);
  for (const scope of scopes)
    tell(`  ${nextCommand(flags, 'dlq', 'replay', ...scope, ...filterWords(filter))}`);
}

async function tellNone(read: number, { connection }: PeekOptions, flags: Flags): Promise<void> {
  const { findSources } = await import('@holdfast/dlq-archiver');
  const [found] =
    read === 0 && flags.source ? await findSources('dlq peek', [flags.source], { connection }) : [];
  const topic = found?.options.queueName && !found.info ? ` ${topicHint(found.name)}` : '';
  tell(
    paragraph(
      read > 0
        ? `No match among ${counted(read, 'dead letter')}.`
        : `No dead letters were found.${topic}`,
    ),
  );
  const scope = flags.source ? ['--source', flags.source] : [];
  tell(
    `For those that are archived: ${nextCommand(flags, 'dlq', 'list', ...scope, ...filterWords(filterIn(flags)))}`,
  );
}

async function show(
  library: Library,
  options: PeekOptions,
  flags: Flags,
): Promise<ArchiveStats | undefined> {
  if (flags.stats) return library.peekStats(options);
  if (!flags.json) return listAndGroup(library, options, flags);
  const letters = firstOf(
    library.peekDeadLetters(options),
    limitIn(flags, DEFAULT_LIMIT),
    () => {},
  );
  await writeJson(letters, ({ message, cursor, ...facts }) => ({
    ...facts,
    message: flags.bodies ? messageJson(message) : undefined,
  }));
  return undefined;
}

async function peek(flags: Flags): Promise<void> {
  const library = await import('@holdfast/dlq-archiver');
  const peeking = new PeekProgress();
  const problems: SourceProblem[] = [];
  const options: PeekOptions = {
    ...peeking.options,
    connection: flags.storageQueue
      ? storageConnection({ ...flags, storage: flags.connection ?? flags.storage }, 'queue')
      : serviceBusConnection(flags),
    source: sourceNameIn(flags),
    filter: filterIn(flags),
    onProblem: (problem) => problems.push(problem),
  };
  const name = flags.source ?? flags.storageQueue;
  const stats = await explainFailure(name ? `the dead letters of "${name}"` : 'the namespace', () =>
    peeking.during(show(library, options, flags)),
  );
  if (flags.json && stats) printJson(stats);
  else if (stats?.total) {
    const listed = flags.stats ? 0 : limitIn(flags, DEFAULT_LIMIT);
    const summary = summaryText(stats, listed, peeking.read > stats.total);
    print(`${listed > 0 && !flags.bodies ? '\n' : ''}${summary}`);
  } else if (stats && (peeking.read > 0 || !name || problems.length === 0))
    await tellNone(peeking.read, options, flags);
  for (const { problem } of problems) tell(paragraph(problem));
  tellRetryQueueHint(flags);
  if (problems.some((one) => flags.source ?? !one.forwardsDeadLettersTo))
    process.exitCode = EXIT.incomplete;
  if (stats?.total && !flags.json) tellNextSteps(stats, options, flags);
}

export function addPeek(dlq: Command): void {
  const command = dlq
    .command('peek')
    .summary('list and group dead letters where they are')
    .description(
      'Lists and groups dead letters in their queues: those of --source, or of the whole namespace. It locks nothing, and needs no storage account.',
    );
  addListingFlags(command, DEFAULT_LIMIT)
    .option('--bodies', 'also show each body')
    .addOption(new Option('--stats', 'only group them').conflicts(['bodies', 'limit', 'all']));
  addArchiveFlags(addQueuedFlags(addFilterFlags(command), { takesStorageQueues: true }))
    .addHelpText(
      'after',
      examples(
        ['Why they failed', 'dlq peek --source orders'],
        ["One customer's orders, in any queue", 'dlq peek --where customer.id=C-1042 --bodies'],
      ),
    )
    .action(peek);
}
