import { Table } from '@holdfast/connections';
import type { EraseResult } from '@holdfast/dlq-archiver';
import type { Inbox } from '@holdfast/inbox';
import type { Command } from 'commander';

import {
  CommandError,
  confirm,
  counted,
  examples,
  EXIT,
  interruptSignal,
  paragraph,
  print,
  printable,
  printJson,
  table,
  tell,
  yesOption,
} from '../../shared';
import type { BulkFlags } from '../bulk';
import { addFilterFlags, filterIn, isEmptyFilter, once, type FilterFlags } from '../filter-flags';
import { addInboxFlags, DEFAULT_INBOX_TABLE, inboxIn, type InboxFlags } from '../inbox-flags';
import { addArchiveFlags, explainFailure, openArchive, type ArchiveFlags } from '../open-archive';
import { Progress } from '../progress';
import { tellOfQueuedMatches } from '../queued-matches';
import { requireHost } from '../require-host';
import { statsOf } from '../searching';

interface Flags extends ArchiveFlags, FilterFlags, BulkFlags, InboxFlags {
  why: string;
}

/** Once the records are gone nothing leads to their steps, so a wrong table must stop it first. */
async function openInbox(flags: Flags): Promise<Inbox | false> {
  const options = inboxIn(flags);
  const name = `inbox table "${printable(options.tableName)}"`;
  const exists = await explainFailure(`the ${name}`, () =>
    new Table(options.connection, options.tableName, undefined).exists(),
  );
  if (exists) return (await import('@holdfast/inbox')).tableInbox(options);
  if (flags.inboxTable !== DEFAULT_INBOX_TABLE || flags.inboxStorage)
    throw new CommandError(`There is no ${name}. Check --inbox-table and --inbox-storage.`);
  tell(
    paragraph(
      `There is no ${name}, so no step's result is erased. If handlers use once, give --inbox-table.`,
    ),
  );
  return false;
}

function printResult({ erased, steps, busy, unreadable, runId }: EraseResult): void {
  const results = steps > 0 ? `, and the results of ${counted(steps, 'step')}` : '';
  print(`Erased ${counted(erased, 'record')}${results}.\nThe run is ${runId}.`);
  if (busy > 0)
    print(`Left ${counted(busy, 'record')} in use by a replay or a step. Run this again soon.`);
  if (unreadable > 0) print(`${counted(unreadable, 'damaged record')} may have left data behind.`);
}

async function erase(flags: Flags): Promise<void> {
  const given = filterIn(flags);
  if (isEmptyFilter(given))
    throw new CommandError('Say which records, with --where or another filter.');
  const filter = { ...given, asOf: new Date() };
  const archive = await openArchive(flags);
  await requireHost(archive, filter, flags);
  const inbox = await openInbox(flags);
  const { total, bySource, unreadable, unsearched } = await statsOf(archive, filter);
  const records = counted(total, 'record');
  if (total > 0 && !flags.json) {
    const rows = Object.entries(bySource).map(([source, count]) => [count, source]);
    tell(table(['COUNT', 'SOURCE'], rows, { stream: process.stderr }));
  }
  if (flags.dryRun) {
    if (flags.json) printJson({ matched: total, erased: 0, unreadable, unsearched });
    else print(`${records} would be erased.`);
    return tellOfQueuedMatches(given, flags);
  }

  if (total > 0) await confirm(`Erase ${records}? This cannot be undone.`, flags);
  const signal = interruptSignal();
  const progress = new Progress('Erasing', total);
  const onProgress = (count: number): void => progress.update(count);
  const result = await progress.during(
    archive.erase({ filter, why: flags.why, inbox, signal, onProgress }),
  );
  if (result.busy + result.unreadable > 0) process.exitCode = EXIT.incomplete;
  if (signal.aborted) process.exitCode = EXIT.interrupted;
  if (flags.json) printJson(result);
  else printResult(result);
  if (signal.aborted) tell('Interrupted. Run the same command again to erase the rest.');
  else await tellOfQueuedMatches(given, flags, signal);
}

export function addErase(dlq: Command): void {
  const command = dlq
    .command('erase')
    .description("delete records for good, with their steps' stored results")
    .requiredOption('--why <text>', 'the reason, kept with the run', once)
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addInboxFlags(addArchiveFlags(addFilterFlags(command, 'all')))
    .addHelpText(
      'after',
      examples([
        'One customer, in every source',
        'dlq erase --where customer.id=C-1042 --why "request 77"',
      ]),
    )
    .action(erase);
}
