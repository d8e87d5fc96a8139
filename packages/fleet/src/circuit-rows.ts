import type { CircuitRecord, CircuitState } from '@holdfast/circuit-breaker';

import { requireKnownFormat, timeIn, UnreadableRowError, type Columns, type Row } from './rows';

export const CIRCUITS = 'circuit';

const STATES: readonly CircuitState[] = ['closed', 'open', 'half-open', 'isolated'];

export function columnsOf({ changedAt, openedAt, until, ...rest }: CircuitRecord): Columns {
  const date = (time?: number): Date | undefined =>
    time === undefined ? undefined : new Date(Math.min(time, Date.UTC(9999, 0)));
  const columns = {
    ...rest,
    changedAt: date(changedAt),
    openedAt: date(openedAt),
    until: date(until),
  };
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined));
}

export function recordIn(row: Row): CircuitRecord {
  requireKnownFormat(row);
  const state = STATES.find((known) => known === row.state);
  if (!state) throw new UnreadableRowError(row, `its state is none of ${STATES.join(', ')}`);

  const time = (column: string): number | undefined =>
    row[column] === undefined ? undefined : timeIn(row, column);
  function amount(column: string): number | undefined {
    const value = row[column];
    if (value === undefined || (typeof value === 'number' && value >= 0)) return value;
    throw new UnreadableRowError(row, `its ${column} is not a number from 0 up`);
  }
  return {
    state,
    changedAt: timeIn(row, 'changedAt'),
    changedBy: String(row.changedBy ?? ''),
    openedAt: time('openedAt'),
    until: time('until'),
    openings: amount('openings'),
    openMs: amount('openMs'),
    successes: amount('successes'),
    overdueProbes: amount('overdueProbes'),
    reservedMs: amount('reservedMs'),
    cause: typeof row.cause === 'string' ? row.cause : undefined,
  };
}
