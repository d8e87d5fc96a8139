import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { durationText, timeText } from './text';

const JUST_NOW_MS = 2_000;

function useNow(time: number): number {
  const [ticks, setTicks] = useState(0);
  const now = Date.now();
  useEffect(() => {
    const waitMs = Math.abs(now - time) < 150_000 ? 1_000 : 30_000;
    const timer = setTimeout(() => setTicks(ticks + 1), waitMs);
    return () => clearTimeout(timer);
  }, [ticks, time]);
  return now;
}

/** Such as "5 min ago" or "in 20 s", kept up to date. */
export function Ago({ time }: { time: string }): VNode {
  const ms = useNow(Date.parse(time)) - Date.parse(time);
  const span = durationText(Math.abs(ms));
  const relative = ms > 0 ? `${span} ago` : `in ${span}`;
  return (
    <time dateTime={time} title={timeText(time)}>
      {Math.abs(ms) < JUST_NOW_MS ? 'just now' : relative}
    </time>
  );
}

export const Moment = ({ time }: { time: string }): VNode => (
  <time dateTime={time} title={time}>
    {timeText(time)}
  </time>
);
