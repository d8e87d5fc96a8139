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
