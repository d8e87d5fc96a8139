import type { ArchiveFilter, RecordStatus } from '@holdfast/dlq-archiver';
import { InvalidArgumentError, Option, type Command } from 'commander';

import { CommandError, entityName, parseTime } from '../shared';

export interface FilterFlags extends Omit<ArchiveFilter, 'errorText' | 'asOf'> {
  settings?: string;
  error?: string;
}

const STATUSES: RecordStatus[] = ['archived', 'replayed', 'discarded'];

// An unset shell variable gives an empty value, which must not pass for "no filter".
export function someText(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

const another = (text: string, earlier: string[] = []): string[] => [...earlier, someText(text)];

function anotherStatus(text: string, earlier: string[] = []): string[] {
  const status = STATUSES.find((one) => one === text.toLowerCase());
  if (!status) throw new InvalidArgumentError(`Give one of ${STATUSES.join(', ')}.`);
  return [...earlier, status];
}

/** A second value would silently replace the first. */
export function once(text: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError('This option takes one value.');
  return someText(text);
}

// `archive` and `doctor` take --queue, so users will try it here too.
export const sourceOption = (): Option =>
  new Option('--queue, --source <name>', 'a queue, or topic/subscriptions/name').argParser(once);

/** Without `statusDefault` the command takes no `--status`. */
export function addFilterFlags(command: Command, statusDefault?: string): Command {
  command
    .optionsGroup('Which records:')
    .addOption(sourceOption())
    .option('--since <time>', 'dead-lettered since: an age (2h) or an ISO date, in UTC', parseTime)
    .option('--until <time>', 'dead-lettered before', parseTime)
    .option('--reason <reason>', 'such as RetriesExhausted; repeat it for several', another)
    .option('--error-type <type>', 'such as TimeoutError; repeat it for several', another)
    .option('--error <text>', 'text in the error, or a cause as stats shows it', once)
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
    since,
    until,
    reason,
    errorType,
    errorText,
    status,
    messageId,
    correlationId,
  };
}
