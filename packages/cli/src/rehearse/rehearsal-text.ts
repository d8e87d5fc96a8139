import type { Outage, Rehearsal, RehearsalFigures, RehearsalSample } from '@holdfast/rehearsal';

import { counted, durationText, figure, table } from '../shared';
import { chart, CHART_MARGIN, timeAxis, type Series } from './chart';

const WIDEST = 100;
const NARROWEST = 50;

function introduction(outage: Outage): string {
  const { instances, ratePerSecond, outageMs, capacityPerSecond, lifetimeMs } = outage;
  const messages = Math.ceil((ratePerSecond * outageMs) / 1_000 - 1e-6);
  const lifetime = lifetimeMs ? ` Messages live for ${durationText(lifetimeMs)}.` : '';
  return [
    `The API is down for ${durationText(outageMs)}, while ${counted(messages, 'message')} reach${messages === 1 ? 'es' : ''} ${counted(instances, 'instance')}.`,
    `Once back it serves ${counted(capacityPerSecond, 'call')} a second.${lifetime}`,
  ].join('\n');
}

function figuresTable(approaches: RehearsalFigures[]): string {
  return table(
    ['Approach', 'Dead letters', 'Dead calls', 'Copies', 'Cleared in'],
    approaches.map(({ name, deadLetters, callsWhileDown, scheduledCopies, clearedAfterMs }) => [
      name,
      deadLetters,
      callsWhileDown,
      scheduledCopies,
      clearedAfterMs === null ? '-' : `${figure(Math.round(clearedAfterMs / 1_000))} s`,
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
  return [
    introduction(rehearsal.outage),
    charts(rehearsal),
    figuresTable([...rehearsal.baselines, rehearsal]),
    'Dead calls: made while the API was down. Cleared in: from its return.',
  ].join('\n\n');
}
