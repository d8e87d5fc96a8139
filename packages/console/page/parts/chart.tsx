import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';

import { counted, durationText, figure, timeText } from './text';

interface Histogram {
  bucketMs: number;
  buckets: { from: string; count: number }[];
}

interface ChartProps {
  histogram: Histogram;
  /** A span was brushed, or a bar clicked. */
  onSelect(since: Date, until: Date): void;
}

const HEIGHT = 150;
const DAY_MS = 86_400_000;

/** A bar is drawn around its point, so the point is the middle of its bucket. */
const pointsOf = ({ buckets, bucketMs }: Histogram): uPlot.AlignedData => [
  buckets.map(({ from }) => Date.parse(from) + bucketMs / 2),
  buckets.map(({ count }) => count),
];

function tickText(time: number, stepMs: number): string {
  const date = new Date(time);
  const isDay = stepMs >= DAY_MS || date.getHours() + date.getMinutes() === 0;
  return isDay
    ? date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short' })
    : date.toLocaleTimeString('en-GB', { timeStyle: stepMs < 60_000 ? 'medium' : 'short' });
}

// A canvas cannot follow the style sheet, so it asks its element for the colours at each drawing.
function looksOf(element: HTMLElement): Pick<uPlot.Options, 'series' | 'axes'> {
  const style = getComputedStyle(element);
  const axis = {
    stroke: () => style.color,
    font: `12px ${style.fontFamily}`,
    ticks: { show: false },
  };
  const bars = uPlot.paths.bars?.({ size: [0.84, 80], radius: 0.06 });
  return {
    series: [{}, { fill: () => style.accentColor, paths: bars, width: 0, points: { show: false } }],
    axes: [
      {
        ...axis,
        size: 26,
        space: 80,
        grid: { show: false },
        values: (_plot, times, _axis, _space, stepMs) =>
          times.map((time) => tickText(time, stepMs)),
      },
      {
        ...axis,
        size: 54,
        grid: { stroke: () => style.borderTopColor, width: 1 },
        values: (_plot, counts) => counts.map((count) => (count % 1 === 0 ? figure(count) : '')),
      },
    ],
  };
}

/** Dead letters over time. The search form's From and Until do by keyboard what brushing does. */
export function Chart(props: ChartProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const [hovered, setHovered] = useState<number | null>();

  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const halfBucket = (): number => latest.current.histogram.bucketMs / 2;
    function select(chart: uPlot, left: number, right: number): void {
      const middleAt = (x: number): number => chart.data[0][chart.posToIdx(x)] ?? 0;
      const [since, until] = [middleAt(left) - halfBucket(), middleAt(right) + halfBucket()];
      latest.current.onSelect(new Date(since), new Date(until));
    }
    const chart = new uPlot(
      {
        ...looksOf(element),
        width: element.clientWidth,
        height: HEIGHT,
        ms: 1,
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 4 } },
        scales: {
          x: {
            range: ({ data: [times] }) => [
              (times[0] ?? 0) - halfBucket(),
              (times[times.length - 1] ?? 0) + halfBucket(),
            ],
          },
          y: { range: (_plot, _min, max) => [0, Math.max(max, 1) * 1.08] },
        },
        hooks: {
          setCursor: [({ cursor }) => setHovered(cursor.idx)],
          setSelect: [
            (brushed) => {
              const { left, width } = brushed.select;
              brushed.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
              if (width > 0) select(brushed, left, left + width);
            },
          ],
        },
      },
      pointsOf(latest.current.histogram),
      element,
    );
    plot.current = chart;
    // uPlot holds back the click that ends a drag.
    chart.over.addEventListener('click', ({ offsetX }) => select(chart, offsetX, offsetX));

    const resizing = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    resizing.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.onchange = () => chart.redraw();
    return () => {
      scheme.onchange = null;
      resizing.disconnect();
      chart.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData(pointsOf(props.histogram)), [props.histogram]);

  const { buckets, bucketMs } = props.histogram;
  const peak = buckets.reduce((most, bucket) => (bucket.count > most.count ? bucket : most));
  const describe = ({ count, from }: Histogram['buckets'][number]): string =>
    `${counted(count, 'dead letter')} in the ${durationText(bucketMs)} from ${timeText(from)}`;
  const pointedAt = buckets[hovered ?? -1];
  return (
    <figure>
      <div
        class="chart"
        ref={holder}
        role="img"
        aria-label={`Dead letters over time. The peak is ${describe(peak)}.`}
      />
      <figcaption>
        {pointedAt
          ? describe(pointedAt)
          : `Each bar is ${durationText(bucketMs)}. Drag across the chart to filter by time.`}
      </figcaption>
    </figure>
  );
}
