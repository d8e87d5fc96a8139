import { isDate } from 'node:util/types';

import { maskValue, safeText } from '@holdfast/core';
import type { ArchiveRecord, RecordHistory } from '@holdfast/dlq-archiver';
import type { StepSummary } from '@holdfast/inbox';

import { colors, counted, paragraph, printable, printableLines, timeText } from '../shared';
import { jsonValue } from './record-json';

const MAX_BODY_SHOWN = 8_192;
const WIDEST_NAME = 32;

const STEP_STATES: Record<StepSummary['state'], string> = {
  finished: 'finished',
  running: 'running',
  'in-doubt': 'IN DOUBT',
  'result-lost': 'finished, but its result is lost',
};

const WHEN_IN_DOUBT = [
  '  Ask the API whether the step in doubt took effect.',
  `  If it did, say so with "holdfast dlq mark-finished" and this record's id.`,
  '  Then replay the record with --reason OutcomeUnknown, which runs a step that',
  '  is still in doubt.',
];

function valueText(name: string, value: unknown): string {
  if (isDate(value) && !Number.isNaN(value.getTime())) return timeText(value);
  const text = typeof value === 'object' ? JSON.stringify(jsonValue(value)) : String(value);
  return printableLines(maskValue(name, text));
}

// Not a table, because this view must show long values in full.
function section(title: string, values: object): string[] {
  const rows = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  const lines = rows.map(([name, value]) => {
    const label = `  ${printable(name).padEnd(Math.min(width, WIDEST_NAME))}  `;
    return label + valueText(name, value).replaceAll('\n', `\n${' '.repeat(label.length)}`);
  });
  return rows.length === 0 ? [] : [colors().bold(title), ...lines, ''];
}

function stepLines(steps: StepSummary[]): string[] {
  const lines = steps.flatMap(({ id, name, state, startedAt, problem }) => [
    `  ${printable(name)}: ${STEP_STATES[state]}, started ${timeText(startedAt)}`,
    ...(problem ? [`    ${printable(problem)}`, `    Step id: ${printable(id)}`] : []),
  ]);
  if (steps.some(({ state }) => state === 'in-doubt')) lines.push(...WHEN_IN_DOUBT);
  return steps.length === 0 ? [] : [colors().bold('Steps'), ...lines, ''];
}

/** A stack frame is not wrapped, so that it can be copied. */
function errorLines(text: string): string[] {
  return printableLines(text)
    .split('\n')
    .map((line) => (/^\s/.test(line) ? `  ${line}` : paragraph(line, '  ')));
}

function historyLines({ runs, cameFrom, became }: RecordHistory): string[] {
  const lines = [
    ...(cameFrom ? [`  A replay of ${printable(cameFrom)}`] : []),
    ...runs.flatMap(({ id, kind, by, why, startedAt }) => [
      printable(`  ${timeText(startedAt)}  ${kind} by ${by}`),
      paragraph(why ? `Run ${id}: ${why}` : `Run ${id}`, '    '),
    ]),
    ...became.map((id) => `  Dead again as ${printable(id)}`),
  ];
  return lines.length === 0 ? [] : [colors().bold('History'), ...lines, ''];
}

/** One record, for people to read. */
export async function recordText(
  record: ArchiveRecord,
  steps: StepSummary[],
  history?: RecordHistory,
): Promise<string> {
  const { causeIn, innermostError, readableBody } = await import('@holdfast/dlq-archiver');
  const { message, description, runs, ...entry } = record;
  const { body, applicationProperties, enqueuedTimeUtc, expiresAtUtc, ...fields } = message;
  const { kind, text } = readableBody(message, { system: entry.system });
  const isAsSent = text === body.toString();
  const form = isAsSent ? '' : kind === 'binary' ? ', in base64' : ', decoded';
  const facts = Object.entries(entry).filter(([name, value]) => value !== 0 && !(name in fields));
  const innermost = innermostError(description ?? '');
  const isWrapped = description !== undefined && !description.startsWith(innermost);
  const lines = [
    ...section('Record', { ...Object.fromEntries(facts), cause: causeIn(record).id }),
    ...(isWrapped ? [colors().bold('Innermost error'), ...errorLines(innermost), ''] : []),
    ...(description ? [colors().bold('Description'), ...errorLines(description), ''] : []),
    ...stepLines(steps),
    ...(history ? historyLines(history) : []),
    ...section('Message', fields),
    ...section('Properties', applicationProperties),
    colors().bold(`Body (${counted(body.length, 'byte')}${form})`),
    printableLines(safeText(text, MAX_BODY_SHOWN)),
  ];
  if (text.length > MAX_BODY_SHOWN) lines.push('', 'Use --body for all of it.');
  if (history?.edit) {
    const edited = printableLines(safeText(history.edit.text, MAX_BODY_SHOWN));
    lines.push('', colors().bold('Edited body, which a replay sends instead'), edited);
  }
  return lines.join('\n');
}
