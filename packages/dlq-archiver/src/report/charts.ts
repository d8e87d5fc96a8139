import { figure } from '@holdfast/core';

import type { TimeCounts } from '../archive/histogram';
import { markup, minuteOf, type Html } from './html';

const SIZE = { width: 960, height: 220, left: 56, right: 24, top: 12, bottom: 28 };
const WIDEST_BAR = 64;
const MOST_LABELS = 6;

/** A round number at or above `count`, whose half is an integer. */
function axisEnd(count: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(count)));
  return Math.ceil(count / step) * step;
}

export function timeChart({ buckets }: TimeCounts): Html {
  const { width, height, left, right, top, bottom } = SIZE;
  const end = axisEnd(Math.max(1, ...buckets.map(({ count }) => count)));
  const y = (count: number): number => top + (1 - count / end) * (height - top - bottom);
  const slot = (width - left - right) / buckets.length;
  const barWidth = Math.min(slot * 0.8, WIDEST_BAR);
  const labelEvery = Math.ceil(buckets.length / MOST_LABELS);

  const grid = [0, end / 2, end].map(
    (count) => markup`<line x1="${left}" x2="${width}" y1="${y(count)}" y2="${y(count)}"/>
<text x="${left - 8}" y="${y(count) + 4}" text-anchor="end">${figure(count)}</text>`,
  );
  const bars = buckets.map(({ from, count }, index) => {
    const middle = left + (index + 0.5) * slot;
    const barHeight = count > 0 ? Math.max(y(0) - y(count), 1) : 0;
    const label = markup`<text x="${middle}" y="${height - 8}" text-anchor="middle">${minuteOf(from).slice(5)}</text>`;
    return markup`<rect x="${middle - barWidth / 2}" y="${y(0) - barHeight}" width="${barWidth}" height="${barHeight}">
<title>${figure(count)} from ${minuteOf(from)}</title></rect>${index % labelEvery === 0 && label}`;
  });
  return markup`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="Dead letters over time">${grid}${bars}</svg>`;
}

/** A bar for `count` out of `most`, in which the part that still waits stands out. */
export function shareBar(count: number, waiting: number, most: number): Html {
  return markup`<svg class="share" viewBox="0 0 ${most} 1" preserveAspectRatio="none" aria-hidden="true">
<rect width="${count}" height="1"/><rect class="waiting" width="${waiting}" height="1"/></svg>`;
}
