import type { ArchiveFilter, RecordStatus } from '@holdfast/dlq-archiver';
import { InvalidArgumentError, Option, type Command } from 'commander';

import { CommandError, entityName, parseTime } from '../shared';

export interface FilterFlags extends Omit<
  ArchiveFilter,
  'errorText' | 'asOf' | 'ignoreArchivedAt'
> {
  settings?: string;
  error?: string;
}

const STATUSES: RecordStatus[] = ['archived', 'replayed', 'discarded'];

// An unset shell variable gives an empty value, which must not be read as "no filter".
export function someText(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

export const another = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  someText(text),
];

function anotherStatus(text: string, earlier: string[] = []): string[] {
  const status = STATUSES.find((one) => one === text.toLowerCase());
  if (!status) throw new InvalidArgumentError(`Give one of ${STATUSES.join(', ')}.`);
  return [...earlier, status];
}

function anotherCause(text: string, earlier: string[] = []): string[] {
  if (/^[\da-f]{8}$/i.test(text.trim())) return [...earlier, text.trim()];
  throw new InvalidArgumentError("Give the id that stats shows. For a cause's text, use --error.");
}

function anotherField(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, path, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (!path || !value?.trim())
    throw new InvalidArgumentError('Give a path and a value, as in customer.id=C-1042.');
  // Otherwise `a!=b` would be read as the field "a!", and silently match nothing.
  if (/[!<>~]$/.test(path)) throw new InvalidArgumentError('It can only test for equality.');
  if (Object.hasOwn(earlier, path)) throw new InvalidArgumentError('A path takes one value.');
  return { ...earlier, [path]: value };
}

/** A second value would silently replace the first. */
export function once(text: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError('This option takes one value.');
  return someText(text);
}

// `archive` and `doctor` take --queue, so users will try it here too.
export const sourceOption = (): Option =>
  new Option('--queue, --source <name>', 'a queue, or topic/subscriptions/name').argParser(once);

export const hostOption = (): Option =>
  new Option(
    '--host <name>',
    'the namespace or account that they came from; repeat it for several',
  ).argParser(another);

/** Without `statusDefault` the command takes no `--status`. */
export function addFilterFlags(command: Command, statusDefault?: string): Command {
  command
    .optionsGroup('Which records:')
    .addOption(sourceOption())
    .addOption(hostOption())
    .option('--since <time>', 'dead-lettered since: an age (2h) or an ISO date, in UTC', parseTime)
    .option('--until <time>', 'dead-lettered before', parseTime)
    .option('--cause <id>', "a cause's id from stats; repeat it for several", anotherCause)
    .option('--reason <reason>', 'such as RetriesExhausted; repeat it for several', another)
    .option('--error-type <type>', 'such as TimeoutError; repeat it for several', another)
    .option('--error <text>', 'text in the error, or a cause as stats shows it', once)
    .option(
      '--where <path=value>',
      'a field of the body, or properties.Name; repeat it for several',
      anotherField,
    )
    .option('--containing <text>', 'exact text in the decoded body', once)
    .option('--message-id <id>', 'the id that the message was first sent with', once)
    .option('--correlation-id <id>', 'its correlation id', once)
    .option('--id <id>', "a record's id; repeat it for several", another);
  if (statusDefault === undefined) return command;
  const description = `${STATUSES.join(', ')}; repeat it for several (default: ${statusDefault})`;
  return command.option('--status <status>', description, anotherStatus);
}

export function filterIn(flags: FilterFlags): ArchiveFilter {
  const { id, source, since, until, reason, errorType, status, messageId, correlationId } = flags;
  if (since && until && since >= until)
    throw new CommandError('--since must be earlier than --until, as in --since 3h --until 1h.');
  const errorText = flags.error;
  return {
    id,
    source: source && entityName(source, flags),
    host: flags.host,
    since,
    until,
    reason,
    errorType,
    errorText,
    status,
    messageId,
    correlationId,
    cause: flags.cause,
    where: flags.where,
    containing: flags.containing,
  };
}

export const isEmptyFilter = (filter: ArchiveFilter): boolean =>
  Object.values(filter).every((value) => value === undefined);
