import type { Row, RowKeys } from '@holdfast/connections';
import { safeText } from '@holdfast/core';

import { UnreadableStepError } from '../errors';
import type { StepRecord } from '../store';

export const FORMAT = 1;

// Part of the format. Only rows of one partition can share a transaction, so there are few.
// Azure allows each 2,000 rows a second.
export const PARTITIONS = ['steps0', 'steps1', 'steps2', 'steps3'] as const;

const STATES: readonly unknown[] = [
  'running',
  'finished',
  'released',
  'in-doubt',
  'result-lost',
] satisfies StepRecord['state'][];

/** An id's first digit chooses its partition, so the steps of a message are neighbours. */
export function keysOf(id: string): RowKeys {
  const partitionKey = PARTITIONS[parseInt(id.charAt(0), 16) % PARTITIONS.length] ?? PARTITIONS[0];
  return { partitionKey, rowKey: id };
}

const dateOf = (time: number | undefined): Date | undefined =>
  time === undefined ? undefined : new Date(time);

export function rowOf({ id, startedAt, leaseUntil, keepUntil, ...texts }: StepRecord): Row {
  const columns = Object.entries({
    ...keysOf(id),
    format: FORMAT,
    ...texts,
    startedAt: dateOf(startedAt),
    leaseUntil: dateOf(leaseUntil),
    keepUntil: dateOf(keepUntil),
  });
  return Object.fromEntries(columns.filter(([, value]) => value !== undefined)) as Row;
}

/** Throws for a row that this release must neither act on nor overwrite. */
export function recordIn(row: Row): StepRecord {
  const unreadable = (problem: string): Error =>
    new UnreadableStepError(
      `The inbox's row ${safeText(row.rowKey, 60)} cannot be read: ${problem}.`,
    );

  function text(column: string): string | undefined {
    const value = row[column];
    if (value === undefined || typeof value === 'string') return value;
    throw unreadable(`its ${column} is not text`);
  }

  function time(column: string): number | undefined {
    const at = row[column] === undefined ? undefined : new Date(row[column] as Date).getTime();
    if (Number.isNaN(at)) throw unreadable(`its ${column} is not a date`);
    return at;
  }

  if (row.format !== FORMAT) {
    const format = safeText(String(row.format), 20);
    throw unreadable(`it has format ${format}, and this release knows ${FORMAT}`);
  }
  if (!STATES.includes(row.state)) throw unreadable('its state is unknown');
  const startedAt = time('startedAt');
  if (startedAt === undefined) throw unreadable('it has no startedAt');
  return {
    id: row.rowKey,
    name: text('name') ?? '',
    source: text('source'),
    messageId: text('messageId'),
    state: row.state as StepRecord['state'],
    owner: text('owner') ?? '',
    startedAt,
    leaseUntil: time('leaseUntil'),
    keepUntil: time('keepUntil'),
    result: text('result'),
    problem: text('problem'),
  };
}
