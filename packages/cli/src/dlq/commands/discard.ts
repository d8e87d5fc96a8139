import type { Command } from 'commander';

import { CommandError, confirm, counted, examples, tell, yesOption } from '../../shared';
import { runBulk, type BulkFlags } from '../bulk';
import { addFilterFlags, filterIn, isEmptyFilter, once, type FilterFlags } from '../filter-flags';
import { tellNoRecords } from '../no-records';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { requireHost } from '../require-host';
import { statsOf } from '../searching';
import { causeTable } from './stats';

interface Flags extends ArchiveFlags, FilterFlags, BulkFlags {
  why: string;
  all?: boolean;
}

const CAUSES_SHOWN = 5;

async function discard(flags: Flags): Promise<void> {
  const given = filterIn(flags);
  if (!flags.all && isEmptyFilter(given))
    throw new CommandError('Say which records, with --source or another filter, or give --all.');
  const filter = { ...given, status: 'archived', asOf: new Date() } as const;
  const archive = await openArchive(flags);
  await requireHost(archive, filter, flags);
  const stats = await statsOf(archive, filter);
  if (stats.total === 0) await tellNoRecords(flags);
  await runBulk(
    {
      done: 'discarded',
      matched: stats.total,
      confirm() {
        if (!flags.yes) tell(causeTable(stats, CAUSES_SHOWN, { stream: process.stderr }));
        return confirm(`Discard ${counted(stats.total, 'record')}?`, flags);
      },
      run: (options) => archive.discard({ filter, reason: flags.why, ...options }),
    },
    flags,
  );
}

export function addDiscard(dlq: Command): void {
  const command = dlq
    .command('discard')
    .description('mark records as not to be replayed; they stay until pruned')
    .requiredOption('--why <text>', 'the reason, kept with each record', once)
    .option('--all', 'every archived record, when there is no filter')
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addArchiveFlags(addFilterFlags(command))
    .addHelpText(
      'after',
      examples([
        'Bodies that can never be read',
        'dlq discard --source orders --reason UnreadableBody --why "load test"',
      ]),
    )
    .action(discard);
}
