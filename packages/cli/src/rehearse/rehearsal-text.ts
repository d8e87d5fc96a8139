import type { Rehearsal, RehearsalFigures, RehearsalSample } from '@holdfast/rehearsal';

import { durationText, figure, table } from '../shared';
import { chart, CHART_MARGIN, timeAxis, type Series } from './chart';
import { outageText } from './outage-text';

const WIDEST = 100;
const NARROWEST = 50;
const LEGEND = [
  'Dead letters: good messages only. Failed calls: those that the outage hit.',
  "Cleared in: from the outage's end. Waits: of good messages that completed.",
].join('\n');

const timeText = (ms: number | null): string => (ms === null ? '-' : durationText(ms));

function figuresTable(approaches: RehearsalFigures[]): string {
  return table(
    ['Approach', 'Dead letters', 'Failed calls', 'Copies', 'Cleared in'],
    approaches.map(({ name, deadLetters, callsWhileDown, scheduledCopies, clearedAfterMs }) => [
      name,
      deadLetters,
      callsWhileDown,
      scheduledCopies,
      clearedAfterMs === null ? '-' : `${figure(Math.round(clearedAfterMs / 1_000))} s`,
    ]),
  );
}

function waitsTable(approaches: RehearsalFigures[]): string {
  return table(
    ['Approach', '429s', 'Median wait', 'Longest wait'],
    approaches.map(({ name, throttledCalls, medianWaitMs, longestWaitMs }) => [
      name,
      throttledCalls,
      timeText(medianWaitMs),
      timeText(longestWaitMs),
    ]),
  );
}

function badMessagesTable(approaches: RehearsalFigures[]): string {
  return table(
    ['Approach', 'Bad ones dead-lettered', 'Each within'],
    approaches.map(({ name, badDeadLetters, longestBadWaitMs }) => [
      name,
      badDeadLetters,
      timeText(longestBadWaitMs),
    ]),
  );
}

function charts({ timeline, outage }: Rehearsal): string {
  const width = Math.max(Math.min(process.stdout.columns || 80, WIDEST), NARROWEST);
  const stepMs = timeline[0]?.atMs ?? 1;
  const totalMs = timeline.length * stepMs;
  const span = { columns: width - CHART_MARGIN, totalMs, outageMs: outage.outageMs };
  const series = (label: string, key: keyof RehearsalSample): Series => ({
    label,
    values: timeline.map((sample) => sample[key]),
    stepMs,
  });
  return [
    chart(series('Your backlog, in messages', 'backlog'), span, 5),
    chart(series('Your calls to the API, per second', 'callsPerSecond'), span, 4),
    timeAxis(span),
  ].join('\n');
}

export function rehearsalText(rehearsal: Rehearsal): string {
  const approaches = [...rehearsal.baselines, rehearsal];
  return [
    outageText(rehearsal.outage),
    charts(rehearsal),
    figuresTable(approaches),
    waitsTable(approaches),
    ...(rehearsal.outage.badShare > 0 ? [badMessagesTable(approaches)] : []),
    LEGEND,
  ].join('\n\n');
}
