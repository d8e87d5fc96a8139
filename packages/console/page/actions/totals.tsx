import type { VNode } from 'preact';

import { figure } from '../parts/text';
import { totalText } from './words';

/** The totals that are not zero. */
export function Totals({ totals }: { totals: Record<string, number> }): VNode | null {
  const shown = Object.entries(totals).filter(([, count]) => count > 0);
  if (shown.length === 0) return null;
  return (
    <ul class="totals">
      {shown.map(([name, count]) => (
        <li key={name}>
          <strong>{figure(count)}</strong> {totalText(name)}
        </li>
      ))}
    </ul>
  );
}

/** Leaves out `matched` and `pending`, which are too low until every record has been read. */
export function withoutCounts(totals: Record<string, number>): Record<string, number> {
  const { matched, pending, ...rest } = totals;
  return rest;
}
