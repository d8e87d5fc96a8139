import { truncate } from '@holdfast/core';
import type { ArchiveStats, CauseGroup } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import {
  colors,
  counted,
  durationText,
  examples,
  figure,
  print,
  printJson,
  shortTimeText,
  table,
  tell,
  timeText,
  wholeNumber,
  type Cell,
  type Column,
  type TableOptions,
} from '../../shared';
import { withoutNamespace } from '../entry-table';
import { addFilterFlags, filterIn, type FilterFlags } from '../filter-flags';
import { tellNoRecords } from '../no-records';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { statsOf } from '../searching';

interface Flags extends ArchiveFlags, FilterFlags {
  top: number;
}

const BAR_WIDTH = 40;
const WIDEST_REASON = 26;

const CAUSE_COLUMNS: (string | Column)[] = [
  'CAUSE',
  'COUNT',
  { title: 'FIRST (UTC)', optional: true },
  { title: 'LAST', optional: true },
  { title: 'REASON', minWidth: 18 },
  // Wrapped, because causes often differ only near their end.
  { title: 'ERROR', minWidth: 48, wrap: true },
];

function causeRow(group: CauseGroup): Cell[] {
  const { id, count, firstSeen, lastSeen, reason, errorType } = group;
  const error = withoutNamespace(group.error);
  const labels = [reason.length > WIDEST_REASON && reason, errorType];
  const text = [...labels.filter((label) => label && !error.startsWith(label)), error];
  const times = [firstSeen, lastSeen].map(shortTimeText);
  return [id, count, ...times, truncate(reason, WIDEST_REASON), text.filter(Boolean).join(': ')];
}

export function causeTable(
  { causes, total }: ArchiveStats,
  top: number,
  options?: TableOptions,
): string {
  const shown = causes.slice(0, top);
  const others = shown.reduce((rest, { count }) => rest - count, total);
  const rows = shown.map(causeRow);
  if (others > 0) rows.push(['', others, '', '', '(others)', '']);
  return table(CAUSE_COLUMNS, rows, options);
}

function histogramTable({ bucketMs, buckets }: ArchiveStats['histogram']): string {
  const most = Math.max(...buckets.map(({ count }) => count));
  const rows = buckets.map(({ from, count }) => [
    timeText(from),
    count,
    '█'.repeat(Math.ceil((count / most) * BAR_WIDTH)),
  ]);
  return table([`EVERY ${durationText(bucketMs)} FROM`, 'COUNT', ''], rows);
}

function statsText(stats: ArchiveStats, top: number): string {
  const statuses = Object.entries(stats.byStatus).map(
    ([name, count]) => `${figure(count)} ${name}`,
  );
  const sources = Object.entries(stats.bySource).map(([source, count]) => [count, source]);
  const sections = [
    `${colors().bold(counted(stats.total, 'record'))}: ${statuses.join(', ')}`,
    table(['COUNT', 'SOURCE'], sources),
    causeTable(stats, top),
    histogramTable(stats.histogram),
  ];
  return sections.join('\n\n');
}

async function stats(flags: Flags): Promise<void> {
  const filter = filterIn(flags);
  const result = await statsOf(await openArchive(flags), filter);
  if (flags.json) printJson(result);
  else if (result.total > 0) print(statsText(result, flags.top));
  if (result.total === 0) await tellNoRecords(flags);
  if (!flags.json && !flags.status && result.byStatus.archived < result.total)
    tell('\nThis includes replayed and discarded records. --status archived leaves them out.');
}

export function addStats(dlq: Command): void {
  const command = dlq
    .command('stats')
    .description('count records by cause, and over time')
    .option('--top <count>', 'how many causes to show', wholeNumber(1), 10)
    .option('--json', 'print the figures as JSON');
  addArchiveFlags(addFilterFlags(command, 'all'))
    .addHelpText(
      'after',
      examples(
        ['Records not yet replayed or discarded, in every source', 'dlq stats --status archived'],
        [
          'One night',
          'dlq stats --source orders --since 2026-03-01T20:00 --until 2026-03-02T06:00',
        ],
      ),
    )
    .action(stats);
}
