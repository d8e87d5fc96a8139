import type { RecordHistory, Run } from '@holdfast/dlq-archiver';

import { colors, figure, paragraph, printable, timeText } from '../shared';
import { diffText } from './diff-text';

// What a run was for, in the order in which its totals are looked for.
const MAIN_TOTALS = ['sent', 'discarded', 'erased', 'deleted', 'cancelled', 'hurried', 'finished'];

/** `120 sent`. */
export function mainTotalText({ totals }: Run): string {
  const name = MAIN_TOTALS.find((one) => one in totals);
  return name ? `${figure(totals[name] ?? 0)} ${name}` : '';
}

/** `120 matched, 118 sent, 2 outcome unknown`. */
export function runTotalsText({ totals }: Run): string {
  return Object.entries(totals)
    .filter(([name, count]) => count > 0 || MAIN_TOTALS.includes(name))
    .map(([name, count]) => `${figure(count)} ${name.replace(/[A-Z]/g, ' $&').toLowerCase()}`)
    .join(', ');
}

export function stateText({ state, stopReason, updatedAt }: Run): string {
  if (state === 'unfinished')
    return `unfinished: still going, or killed. Last heard of at ${timeText(updatedAt)}`;
  return `${state} at ${timeText(updatedAt)}${stopReason ? ` (${stopReason})` : ''}`;
}

/** The sections of `dlq show` that say what has been done with a record. */
export function historyLines({ runs, edit, cameFrom, became }: RecordHistory): string[] {
  const { bold } = colors();
  const lines = [
    ...(cameFrom ? [`  A replay of ${printable(cameFrom)}`] : []),
    ...runs.flatMap(({ id, kind, by, why }) => [
      paragraph(`${kind} ${id} by ${by}`, '  '),
      ...(why ? [paragraph(why, '    ')] : []),
    ]),
    ...became.map((id) => `  Dead again as ${printable(id)}`),
  ];
  return [
    ...(lines.length > 0 ? [bold('History'), ...lines, ''] : []),
    ...(edit
      ? [bold('Edit, which is sent in place of the body below'), diffText(edit.diff), '']
      : []),
  ];
}
