import type { Archive, Run, RunOutcome } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import {
  addListingFlags,
  CommandError,
  examples,
  EXIT,
  figure,
  firstOf,
  limitIn,
  lineWidth,
  paragraph,
  print,
  printJson,
  table,
  tell,
  timeText,
  writeJson,
  writeTable,
  type Cell,
  type ListingFlags,
} from '../../shared';
import { someText } from '../filter-flags';
import { openArchive } from '../open-archive';
import { printNotice, Progress, terminalLogger } from '../progress';
import { addQueueFlags, connectionsIn, type QueueFlags } from '../replay-flags';
import { countsText } from '../replay-text';
import { mainTotalText, runTotalsText, stateText } from '../run-text';

type Flags = QueueFlags & ListingFlags;

const DEFAULT_LIMIT = 20;

function onUnreadable(error: Error): void {
  printNotice(error.message);
  process.exitCode = EXIT.incomplete;
}

async function listRuns(archive: Archive, flags: Flags): Promise<void> {
  const limit = limitIn(flags, DEFAULT_LIMIT);
  let hasMore = false;
  const runs = firstOf(archive.runs({ onUnreadable }), limit, () => (hasMore = true));
  const head = [
    { title: 'RUN', minWidth: Infinity },
    { title: 'KIND', minWidth: Infinity },
    { title: 'RESULT', minWidth: Infinity },
    { title: 'BY', minWidth: 7 },
    { title: 'WHY', minWidth: 10 },
  ];
  const rowOf = (run: Run): Cell[] => {
    const total = mainTotalText(run);
    const result = { finished: total, stopped: `${total} (stopped)`, unfinished: 'unfinished' };
    return [run.id, run.kind, result[run.state]?.trim(), run.by, run.why];
  };
  const count = await (flags.json ? writeJson(runs) : writeTable(head, runs, rowOf));
  if (count === 0) tell('No run has been recorded in this archive.');
  if (hasMore) tell(`These are the latest ${figure(limit)}. --all lists the rest.`);
}

function runText(run: Run): string {
  const facts = Object.entries({
    Run: `${run.id} (${run.kind})`,
    By: run.by,
    Why: run.why,
    Started: timeText(run.startedAt),
    State: stateText(run),
    Sources: run.sources.join(', '),
    'Sent to': [run.target ?? [], run.hosts].flat().join(' on '),
    Scope: run.scope.join('; '),
    Totals: runTotalsText(run),
  });
  const rows = facts.filter(([, value]) => value);
  return table(
    [
      { title: '', minWidth: Infinity },
      { title: '', wrap: true },
    ],
    rows,
  ).replace(/^.*\n/, '');
}

async function outcomesText(outcomes: RunOutcome[]): Promise<string> {
  const { shortIdOf } = await import('@holdfast/dlq-archiver');
  const idText = (id?: string): string | undefined =>
    id && lineWidth() < Infinity ? shortIdOf(id) : id;
  const rows = outcomes.map(({ id, messageId, outcome, newRecordId, detail, dueAt }) => [
    idText(id),
    messageId,
    outcome,
    outcome === 'dead' ? (idText(newRecordId) ?? 'not archived') : undefined,
    dueAt ? `due at ${timeText(dueAt)}` : detail?.replace(/\s+/g, ' '),
  ]);
  return table(['RECORD', 'MESSAGE ID', 'OUTCOME', 'NEW RECORD', 'DETAIL'], rows);
}

async function showRun(archive: Archive, runId: string, flags: Flags): Promise<void> {
  const { RUN_OUTCOMES, RunNotFoundError, runOutcomes } = await import('@holdfast/dlq-archiver');
  const run = await archive.run(runId).catch((error: unknown) => {
    if (!(error instanceof RunNotFoundError)) throw error;
    throw new CommandError(`${error.message} "holdfast dlq runs" lists them.`, EXIT.notFound);
  });
  if (!flags.json) print(runText(run));
  const limit = limitIn(flags, DEFAULT_LIMIT);
  const counts: Partial<Record<RunOutcome['outcome'], number>> = {};
  const listed: RunOutcome[] = [];
  const doubts = new Set<string>();
  let unlisted = 0;
  const progress = new Progress('Records read:');
  const options = { archive, runId, onUnreadable, logger: terminalLogger, ...connectionsIn(flags) };

  async function collect(): Promise<void> {
    for await (const one of runOutcomes({
      ...options,
      onScan: (count) => progress.update(count),
    })) {
      const { outcome, detail = '' } = one;
      counts[outcome] = (counts[outcome] ?? 0) + 1;
      if (outcome === 'unknown') doubts.add(detail);
      const needsAttention = ['dead', 'retrying', 'waiting'].includes(outcome);
      if (!needsAttention && !flags.all && !flags.json) continue;
      if (listed.length < limit) listed.push(one);
      else unlisted++;
    }
  }

  await progress.during(collect());
  if (flags.json) return printJson({ ...run, counts, outcomes: listed });
  const rows = Object.entries(RUN_OUTCOMES).flatMap(([outcome, meaning]): Cell[][] => {
    const count = counts[outcome as RunOutcome['outcome']];
    return count ? [[count, meaning]] : [];
  });
  const traced = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const deleted = (run.totals.sent ?? run.totals.discarded ?? 0) - traced;
  if (deleted > 0)
    rows.push([deleted, 'not traced: their records are deleted, or were never marked']);
  if (rows.length > 0) print(`\nAs seen just now:\n${countsText(rows)}`);
  for (const doubt of doubts) print(paragraph(doubt, '  '));
  if (listed.length > 0) print(`\n${await outcomesText(listed)}`);
  if (unlisted > 0) tell(`And ${figure(unlisted)} more. --all lists every record.`);
}

export function addRuns(dlq: Command): void {
  const command = dlq
    .command('runs')
    .description('who replayed, discarded or erased what, and what became of it')
    .argument('[id]', 'one run, with what became of its messages', someText);
  addQueueFlags(addListingFlags(command, DEFAULT_LIMIT))
    .addHelpText(
      'after',
      examples(
        ['The latest runs', 'dlq runs'],
        ['Did that replay work?', 'dlq runs 20260301T221507123Z-9f3a1c'],
      ),
    )
    .action(async (id: string | undefined, flags: Flags) => {
      const archive = await openArchive(flags);
      await (id ? showRun(archive, id, flags) : listRuns(archive, flags));
    });
}
