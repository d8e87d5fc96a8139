import { isDate } from 'node:util/types';

import { describeError, errorLine, maskSecrets, safeText } from '@holdfast/core';
import type { Archive, ArchiveEntry, ArchiveFilter, ArchiveRecord } from '@holdfast/dlq-archiver';
import type { StepSummary } from '@holdfast/inbox';
import { Option, type Command } from 'commander';

import {
  colors,
  CommandError,
  counted,
  examples,
  EXIT,
  lineWidth,
  print,
  printable,
  printableLines,
  printJson,
  table,
  tell,
  timeText,
  wrapped,
  write,
} from '../../shared';
import { entryColumns } from '../entry-table';
import { someText, sourceOption } from '../filter-flags';
import { addInboxFlags, inboxIn, type InboxFlags } from '../inbox-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { jsonValue, recordJson } from '../record-json';
import { searching } from '../searching';

interface Flags extends ArchiveFlags, InboxFlags {
  source?: string;
  body?: boolean;
}

const MAX_BODY_SHOWN = 8_192;
const MAX_CANDIDATES = 20;
const WIDEST_NAME = 32;

const STEP_STATES: Record<StepSummary['state'], string> = {
  finished: 'finished',
  running: 'running',
  'in-doubt': 'IN DOUBT',
  'result-lost': 'finished, but its result is lost',
};

const WHEN_IN_DOUBT = [
  '  Ask the API whether the step in doubt took effect. If it did, call inbox.markFinished with its id.',
  '  Then replay this record with --reason OutcomeUnknown, which runs a step that is still in doubt.',
];

async function firstEntries(
  archive: Archive,
  filter: ArchiveFilter,
  limit: number,
): Promise<ArchiveEntry[]> {
  const entries: ArchiveEntry[] = [];
  await searching(async (options) => {
    for await (const entry of archive.list(filter, options))
      if (entries.push(entry) === limit) break;
  });
  return entries;
}

async function recordIdFor(archive: Archive, id: string, source?: string): Promise<string> {
  const { isRecordId } = await import('@holdfast/dlq-archiver');
  if (isRecordId(id)) return id;
  // A short id takes a scan to find, so the index of message ids is asked first.
  const candidates = await firstEntries(archive, { source, messageId: id }, MAX_CANDIDATES);
  if (candidates.length === 0) candidates.push(...(await firstEntries(archive, { source, id }, 1)));
  const [only, another] = candidates;
  if (!only) {
    throw new CommandError(
      `No record or message has the id "${id}". "holdfast dlq list --containing" searches the bodies, and "holdfast dlq peek" what has not been archived.`,
      EXIT.notFound,
    );
  }
  if (!another) return only.id;
  const stream = process.stderr;
  const { head, rowOf } = await entryColumns({ stream });
  tell(table(head, candidates.map(rowOf), { stream }));
  // A replay that fails again leaves a second record of the same message.
  const [waiting, alsoWaiting] = candidates.filter(({ status }) => status === 'archived');
  if (!waiting || alsoWaiting || candidates.length === MAX_CANDIDATES)
    throw new CommandError(`Several records have the message id "${id}". Name one by its own id.`);
  tell('Showing the one that is still archived.\n');
  return waiting.id;
}

function valueText(name: string, value: unknown): string {
  if (isDate(value) && !Number.isNaN(value.getTime())) return timeText(value);
  const text = typeof value === 'object' ? JSON.stringify(jsonValue(value)) : String(value);
  // A property's name may be all that marks its value as a secret.
  const isSecret = maskSecrets(`${name}=x`) !== `${name}=x`;
  return isSecret ? '***' : printableLines(maskSecrets(text));
}

// Not a table, which would cut long values: this is where they are read whole.
function section(title: string, values: object): string[] {
  const rows = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  const lines = rows.map(([name, value]) => {
    const label = `  ${printable(name).padEnd(Math.min(width, WIDEST_NAME))}  `;
    return label + valueText(name, value).replaceAll('\n', `\n${' '.repeat(label.length)}`);
  });
  return rows.length === 0 ? [] : [colors().bold(title), ...lines, ''];
}

/** The record is worth showing even if its inbox cannot be read. */
async function stepsOf(archive: Archive, id: string, flags: Flags): Promise<StepSummary[]> {
  const { tableInbox } = await import('@holdfast/inbox');
  const inbox = tableInbox(inboxIn(flags));
  return archive.steps(id, inbox).catch((error: unknown) => {
    const cause = printable(errorLine(describeError(error)));
    tell(`The table "${flags.inboxTable}" could not be read, so no steps are shown. (${cause})`);
    return [];
  });
}

function stepLines(steps: StepSummary[]): string[] {
  const lines = steps.flatMap(({ id, name, state, startedAt, problem }) => [
    `  ${printable(name)}: ${STEP_STATES[state]}, started ${timeText(startedAt)}`,
    ...(problem ? [`    ${printable(problem)}`, `    Step id: ${printable(id)}`] : []),
  ]);
  if (steps.some(({ state }) => state === 'in-doubt')) lines.push(...WHEN_IN_DOUBT);
  return steps.length === 0 ? [] : [colors().bold('Steps'), ...lines, ''];
}

/** Text with its own line breaks, indented, and wrapped between words on a terminal. */
function indented(text: string): string[] {
  return printableLines(text.replaceAll('\t', '    '))
    .split('\n')
    .flatMap((line) =>
      wrapped(line, lineWidth() - 4).map((part, index) => (index ? '    ' : '  ') + part),
    );
}

async function recordText(record: ArchiveRecord, steps: StepSummary[]): Promise<string> {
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
    ...(isWrapped ? [colors().bold('Innermost error'), ...indented(innermost), ''] : []),
    ...(description ? [colors().bold('Description'), ...indented(description), ''] : []),
    ...stepLines(steps),
    ...section('Message', fields),
    ...section('Properties', applicationProperties),
    colors().bold(`Body (${counted(body.length, 'byte')}${form})`),
    printableLines(safeText(text, MAX_BODY_SHOWN)),
  ];
  if (text.length > MAX_BODY_SHOWN) lines.push('', 'Use --body for all of it.');
  return lines.join('\n');
}

async function writeBody({ message, system }: ArchiveRecord): Promise<void> {
  if (!process.stdout.isTTY) return write(message.body);
  const { readableBody } = await import('@holdfast/dlq-archiver');
  return write(`${printableLines(readableBody(message, { system, maxLength: Infinity }).text)}\n`);
}

async function show(id: string, flags: Flags): Promise<void> {
  const archive = await openArchive(flags);
  const record = await archive.get(await recordIdFor(archive, id, flags.source));
  if (flags.body) return writeBody(record);
  const steps = await stepsOf(archive, record.id, flags);
  if (steps.length === 0 && record.reason === 'OutcomeUnknown')
    tell(
      `The table "${flags.inboxTable}" shows no steps for it. If its handler uses once, check --inbox-table.`,
    );
  if (flags.json) printJson({ ...recordJson(record), ...(steps.length > 0 && { steps }) });
  else print(await recordText(record, steps));
}

export function addShow(dlq: Command): void {
  const command = dlq
    .command('show')
    .description('show one record with its message and its steps')
    .argument('<id>', "a record's id, whole or short, or a message id", someText)
    .addOption(sourceOption())
    .addOption(new Option('--body', "only the body's exact bytes").conflicts('json'))
    .option('--json', 'print the record as JSON, with its exact message');
  addInboxFlags(addArchiveFlags(command))
    .addHelpText(
      'after',
      examples(
        ['By message id', 'dlq show order-1042'],
        ['Save a body', 'dlq show orders/20260301T221507123Z-000042-9f3a1c2b --body > order.json'],
      ),
    )
    .action(show);
}
