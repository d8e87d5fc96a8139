import type { ReplayResult, ReplayStop } from '@holdfast/dlq-archiver';

import { counted, paragraph, table, type Cell } from '../shared';

const MEANINGS = {
  expired: 'held back: past their expiry (--include-expired sends them)',
  outcomeUnknown:
    'held back: they may have taken effect (check with "dlq show", then name --reason OutcomeUnknown)',
  noTarget: 'held back: they name no retry queue, or are from another --connection',
  unknownKey:
    "held back: if their handler's own idempotencyKey reads an edited field, its finished steps would run again (if not, --include-unknown-key sends them)",
  claimed: 'taken by another replay; if that one was killed, try again in a minute',
  failed: 'unreadable or refused, as said above',
} as const;

const ADVICE: Partial<Record<ReplayStop['reason'], string>> = {
  'canary-timeout': '--canary-timeout waits longer, and --canary 0 sends without one.',
  failures: '--max-failure-share allows more, and --max-failures 0 never stops.',
};

/** Counts with their meanings, which wrap on a narrow terminal. */
export function countsText(rows: Cell[][], stream?: NodeJS.WriteStream): string {
  const head = ['', { title: '', wrap: true }];
  // The first line is the empty heading.
  return table(head, rows, { stream, indent: 2 }).replace(/^.*\n/, '');
}

/** The totals, which add up to what matched. */
export function totalsText(result: ReplayResult, stream?: NodeJS.WriteStream): string {
  const planned = result.targets?.map(({ queue, count }): Cell[] => [count, `to send to ${queue}`]);
  const rows: Cell[][] = planned ?? [[result.sent, 'sent']];
  if (!planned && result.pending > 0)
    rows.push([result.pending, 'not sent, and still in the archive']);
  for (const [problem, count] of Object.entries(result.editProblems ?? {}))
    rows.push([count, `not edited, and so not sent. ${problem}`]);
  for (const [total, meaning] of Object.entries(MEANINGS)) {
    const count = result[total as keyof typeof MEANINGS];
    if (count > 0) rows.push([count, meaning]);
  }
  const matched = `${counted(result.matched, 'record')} matched`;
  return result.matched > 0 ? `${matched}:\n${countsText(rows, stream)}` : `${matched}.`;
}

export function stopText({ reason, message }: ReplayStop): string {
  return paragraph(['Stopped.', message, ADVICE[reason]].filter(Boolean).join(' '));
}
