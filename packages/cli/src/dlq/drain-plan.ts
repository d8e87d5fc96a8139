// What `dlq archive` would drain, counted before it asks.
import type { Count, DeadLetterSource, FoundSource, NamedSource } from '@holdfast/dlq-archiver';

import { CommandError, counted, EXIT, paragraph, printable, table, tell } from '../shared';
import { topicHint } from './no-records';
import { explainFailure } from './open-archive';
import { terminalLogger } from './progress';

export type Connection = DeadLetterSource['connection'];

const NO_RETRY_QUEUE =
  'Without --retry-queue, a subscription is archived apart from its retry queue, and its records need --to for a replay.';

/** A source that the user named is counted by peeking. The others use the broker's count. */
async function countIn(source: FoundSource, connection: Connection): Promise<Count> {
  const { countDeadLetters, deadLettersForwardedTo, deadLettersIn, forwardingText } =
    await import('@holdfast/dlq-archiver');
  const target = deadLettersForwardedTo(source);
  if (target && source.isNamed)
    throw new CommandError(forwardingText(source.name, target), EXIT.failed);
  if (target) tell(paragraph(forwardingText(source.name, target)));
  if (!source.isNamed)
    return { count: target ? 0 : (deadLettersIn(source) ?? 0), isPartial: false };
  return explainFailure(`the dead letters of "${source.name}"`, () =>
    countDeadLetters({ ...source.options, connection }, terminalLogger),
  );
}

export interface Plan extends Count {
  connection: Connection;
  names?: NamedSource[];
  /** The single source. Absent for a topic or the whole namespace. */
  only?: FoundSource;
  /** What is being archived, such as `orders` or `the namespace`. */
  subject: string;
  sources: { source: string; count: number }[];
}

export async function planFor(connection: Connection, names?: NamedSource[]): Promise<Plan> {
  const { findSources } = await import('@holdfast/dlq-archiver');
  const found = await explainFailure('the namespace', () =>
    findSources('dlq archive', names, { connection }),
  );
  const counts = await Promise.all(
    found.map(async (source) => ({ source, ...(await countIn(source, connection)) })),
  );
  const only = found.find(({ isNamed }) => isNamed);
  const holding = counts
    .filter(({ count }) => count > 0)
    .sort((one, other) => other.count - one.count);
  const isPartial = counts.some((one) => one.isPartial);
  if (isPartial) tell('There may be many more: an exact count needs Manage rights.');
  if ((only ? [only] : holding.map(({ source }) => source)).some(({ copyQueue }) => !copyQueue))
    tell(paragraph(NO_RETRY_QUEUE));
  if (only?.system === 'servicebus' && only.options.queueName && !only.info && holding.length === 0)
    tell(paragraph(topicHint(only.name)));
  return {
    connection,
    names,
    only,
    subject: printable(
      only?.name ?? (names ? `the topic ${names[0]?.queueName}` : 'the namespace'),
    ),
    count: holding.reduce((sum, { count }) => sum + count, 0),
    isPartial,
    sources: holding.map(({ source, count }) => ({ source: source.name, count })),
  };
}

export const amountText = ({ count, isPartial }: Count): string =>
  `${isPartial ? 'at least ' : ''}${counted(count, 'dead letter')}`;

export const sourceTable = ({ sources }: Plan): string =>
  table(
    ['DEAD', 'SOURCE'],
    sources.map(({ source, count }) => [count, source]),
  );
