import type { Run } from '@holdfast/dlq-archiver';

import { figure, timeText } from '../shared';

// The totals that can sum up a run. The first that it has is shown.
const MAIN_TOTALS = ['sent', 'discarded', 'erased', 'deleted', 'done', 'finished'];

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
    return `unfinished: still going, or killed. Last updated at ${timeText(updatedAt)}`;
  return `${state} at ${timeText(updatedAt)}${stopReason ? ` (${stopReason})` : ''}`;
}
