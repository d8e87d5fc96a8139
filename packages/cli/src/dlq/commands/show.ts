import { isDate } from 'node:util/types';

import { describeError, errorLine, maskSecrets, safeText } from '@holdfast/core';
import type { Archive, ArchiveEntry, ArchiveRecord } from '@holdfast/dlq-archiver';
import type { StepSummary } from '@holdfast/inbox';
import { Option, type Command } from 'commander';

import {
  colors,
  CommandError,
  counted,
  examples,
  EXIT,
  print,
  printable,
  printableLines,
  printJson,
  storageConnection,
  tell,
  timeText,
  write,
} from '../../shared';
import { someText, sourceOption } from '../filter-flags';
import { entryTable } from './list';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { jsonValue, recordJson } from '../record-json';
import { shownBody } from '../shown-body';

interface Flags extends ArchiveFlags {
  source?: string;
  body?: boolean;
  inboxTable: string;
  inboxStorage?: string;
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

async function recordIdFor(archive: Archive, id: string, source?: string): Promise<string> {
  for await (const entry of archive.list({ id })) return entry.id;
  const candidates: ArchiveEntry[] = [];
  for await (const entry of archive.list({ source, messageId: id })) {
    if (candidates.push(entry) === MAX_CANDIDATES) break;
  }
  const [only, another] = candidates;
  if (!only) {
    throw new CommandError(
      `No record or message has the id "${id}". "holdfast dlq list --containing" searches the bodies, and "holdfast dlq archive" brings in new dead letters.`,
      EXIT.notFound,
    );
  }
  if (!another) return only.id;
  tell(entryTable(candidates));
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
  return isSecret ? '***' : printable(maskSecrets(text));
}

// Not a table, which would cut long values: this is where they are read whole.
function section(title: string, values: object): string[] {
  const rows = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  const lines = rows.map(
    ([name, value]) =>
      `  ${printable(name).padEnd(Math.min(width, WIDEST_NAME))}  ${valueText(name, value)}`,
  );
  return rows.length === 0 ? [] : [colors().bold(title), ...lines, ''];
}

/** The record is worth showing even if its inbox cannot be read. */
async function stepsOf(archive: Archive, id: string, flags: Flags): Promise<StepSummary[]> {
  const { tableInbox } = await import('@holdfast/inbox');
  const connection = storageConnection({ ...flags, storage: flags.inboxStorage ?? flags.storage });
  const inbox = tableInbox({ connection, tableName: flags.inboxTable });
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

function recordText({ message, ...entry }: ArchiveRecord, steps: StepSummary[]): string {
  const { body, applicationProperties, enqueuedTimeUtc, expiresAtUtc, ...fields } = message;
  const { text, form } = shownBody(message);
  const facts = Object.entries(entry).filter(([name, value]) => value !== 0 && !(name in fields));
  const lines = [
    ...section('Record', Object.fromEntries(facts)),
    ...stepLines(steps),
    ...section('Message', fields),
    ...section('Properties', applicationProperties),
    colors().bold(`Body (${counted(body.length, 'byte')}${form ? `, ${form}` : ''})`),
    printableLines(safeText(text, MAX_BODY_SHOWN)),
  ];
  if (text.length > MAX_BODY_SHOWN) lines.push('', 'Use --body for all of it.');
  return lines.join('\n');
}

async function show(id: string, flags: Flags): Promise<void> {
  const archive = await openArchive(flags);
  const record = await archive.get(await recordIdFor(archive, id, flags.source));
  const { message } = record;
  if (flags.body)
    return write(
      process.stdout.isTTY ? `${printableLines(shownBody(message).text)}\n` : message.body,
    );
  const steps = await stepsOf(archive, record.id, flags);
  if (steps.length === 0 && record.reason === 'OutcomeUnknown')
    tell(
      `The table "${flags.inboxTable}" shows no steps for it. If its handler uses once, check --inbox-table.`,
    );
  if (flags.json) printJson({ ...recordJson(record), ...(steps.length > 0 && { steps }) });
  else print(recordText(record, steps));
}

export function addShow(dlq: Command): void {
  const command = dlq
    .command('show')
    .description('show one record with its message and its steps')
    .argument('<id>', "a record's id, or a message id", someText)
    .addOption(sourceOption())
    .addOption(new Option('--body', "only the body's exact bytes").conflicts('json'))
    .option('--json', 'print the record as JSON, with its exact message');
  addArchiveFlags(command)
    .option('--inbox-table <name>', "the table of the handler's steps", 'holdfastinbox')
    .option('--inbox-storage <value>', "its storage account, if that is not the archive's")
    .addHelpText(
      'after',
      examples(
        ['By message id', 'dlq show order-1042'],
        ['Save a body', 'dlq show orders/20260301T221507123Z-000042-9f3a1c2b --body > order.json'],
      ),
    )
    .action(show);
}
