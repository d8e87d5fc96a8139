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
  table,
  tell,
  timeText,
  wholeNumber,
} from '../../shared';
import { addFilterFlags, filterIn, type FilterFlags } from '../filter-flags';
import { addArchiveFlags, NO_RECORDS, openArchive, type ArchiveFlags } from '../open-archive';

interface Flags extends ArchiveFlags, FilterFlags {
  top: number;
}

const BAR_WIDTH = 40;

function causeText({ errorType, error }: CauseGroup): string {
  return errorType && !error.startsWith(errorType) ? `${errorType}: ${error}` : error;
}

export function causeTable({ causes, total }: ArchiveStats, top: number): string {
  const shown = causes.slice(0, top);
  const others = shown.reduce((rest, { count }) => rest - count, total);
  const rows = shown.map((group) => [group.count, group.reason, causeText(group)]);
  if (others > 0) rows.push([others, '(others)', '']);
  return table(['COUNT', 'REASON', 'ERROR'], rows);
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
  const result = await (await openArchive(flags)).stats(filter);
  if (flags.json) printJson(result);
  else if (result.total === 0) tell(NO_RECORDS);
  else print(statsText(result, flags.top));
  if (!flags.json && !flags.status && result.byStatus.archived < result.total)
    tell('\nThis includes what has been dealt with. --status archived counts only what waits.');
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
        ['What still waits, in every source', 'dlq stats --status archived'],
        [
          'One night',
          'dlq stats --source orders --since 2026-03-01T20:00 --until 2026-03-02T06:00',
        ],
      ),
    )
    .action(stats);
}
