import type { Command } from 'commander';

import { confirm, counted, examples, parseTime, timeText, yesOption } from '../../shared';
import { runBulk, type BulkFlags } from '../bulk';
import { hostOption, once, sourceOption } from '../filter-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { requireHost } from '../require-host';
import { searching } from '../searching';

interface Flags extends ArchiveFlags, BulkFlags {
  olderThan: Date;
  source?: string;
  host?: string[];
  includeArchived?: boolean;
  why?: string;
}

async function prune(flags: Flags): Promise<void> {
  const { olderThan: before, source, host, includeArchived } = flags;
  const archive = await openArchive(flags);
  if (includeArchived) await requireHost(archive, { source, host, until: before }, flags);
  const which = { before, source, host, includeArchived, asOf: new Date() };
  const matched = await searching(({ onUnreadable }) =>
    archive.prune({ ...which, dryRun: true, onUnreadable }),
  );
  const kinds = includeArchived ? 'including any never replayed' : 'all replayed or discarded';
  const question = `Delete ${counted(matched, 'record')} from before ${timeText(before)}, ${kinds}? This cannot be undone.`;
  await runBulk(
    {
      done: 'deleted',
      matched,
      confirm: () => confirm(question, flags),
      run: (options) => archive.prune({ ...which, why: flags.why, ...options }),
    },
    flags,
  );
}

export function addPrune(dlq: Command): void {
  const command = dlq
    .command('prune')
    .description('delete old records that were replayed or discarded')
    .requiredOption(
      '--older-than <time>',
      'dead-lettered before: an age (30d) or an ISO date',
      parseTime,
    )
    .addOption(sourceOption())
    .addOption(hostOption())
    .option(
      '--include-archived',
      'also delete records never replayed or discarded; their messages are lost',
    )
    .option('--why <text>', 'the reason, kept with the run', once)
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addArchiveFlags(command)
    .addHelpText('after', examples(['From a nightly job', 'dlq prune --older-than 30d --yes']))
    .action(prune);
}
