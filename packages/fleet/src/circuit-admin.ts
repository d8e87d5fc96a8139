import { stateAt, type CircuitRecord, type CircuitState } from '@holdfast/circuit-breaker';
import { checkOptions, HoldfastError } from '@holdfast/core';

import { CIRCUITS, columnsOf, recordIn } from './circuit-rows';
import {
  fleetTableRules,
  FORMAT,
  Rows,
  UnreadableRowError,
  type FleetTableOptions,
  type Row,
  type RowStore,
} from './rows';

/** A shared circuit as it stands now. */
export interface CircuitStatus {
  name: string;
  state: CircuitState | 'unreadable';
  /** When it first opened or was isolated; if it is closed, when it closed. */
  since?: Date;
  /** When the next probe is due, the probe's lease lapses, or the isolation ends. */
  until?: Date;
  cause?: string;
}

const TIMEOUT_MS = 20_000;
const MAX_ROUNDS = 10;

function statusOf(row: Row): CircuitStatus {
  const name = String(row.name);
  try {
    const record = recordIn(row);
    const { changedAt, openedAt = changedAt, until, cause } = record;
    const now = Date.now();
    const state = stateAt(record, now);
    if (state === 'closed') return { name, state, since: new Date(until ?? changedAt) };
    const end = until !== undefined && until > now ? new Date(until) : undefined;
    return { name, state, since: new Date(openedAt), until: end, cause };
  } catch (error) {
    if (!(error instanceof UnreadableRowError)) throw error;
    return { name, state: 'unreadable', cause: error.message };
  }
}

/** Lets an operator list, isolate and reset the shared circuits. Its writes replace whatever is there, even if unreadable. */
export class CircuitControls {
  constructor(private readonly rows: RowStore) {}

  async list(): Promise<CircuitStatus[]> {
    const rows = await this.rows.list(AbortSignal.timeout(TIMEOUT_MS));
    return rows.map(statusOf).sort((a, b) => a.name.localeCompare(b.name));
  }

  isolate(name: string, forMs?: number): Promise<CircuitStatus> {
    return this.replace(name, (before, now) => ({
      state: 'isolated',
      // Parking delays depend on the outage's age, so isolating an open circuit must not reset it.
      openedAt: before?.state === 'closed' ? now : (before?.since?.getTime() ?? now),
      until: forMs === undefined ? undefined : now + forMs,
    }));
  }

  reset(name: string): Promise<CircuitStatus> {
    return this.replace(name, () => ({ state: 'closed' }));
  }

  private async replace(
    name: string,
    change: (
      before: CircuitStatus | undefined,
      now: number,
    ) => Omit<CircuitRecord, 'changedAt' | 'changedBy'>,
  ): Promise<CircuitStatus> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const row = await this.rows.read(name, signal);
      const changedAt = Date.now();
      const record = {
        ...change(row && statusOf(row), changedAt),
        changedAt,
        changedBy: 'operator',
      };
      const columns = columnsOf(record);
      const etag = await this.rows.write(name, columns, row?.etag, signal);
      if (etag) return statusOf({ ...columns, format: FORMAT, name, etag });
    }
    throw new HoldfastError(`The circuit "${name}" kept changing, and was not set. Try again.`);
  }
}

/** The controls of the circuits in a table. */
export class CircuitAdmin extends CircuitControls {
  constructor(options: FleetTableOptions) {
    checkOptions('The circuit table', options, fleetTableRules);
    super(new Rows(options, CIRCUITS));
  }
}
