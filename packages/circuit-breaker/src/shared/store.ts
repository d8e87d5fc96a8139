import { is, type LoggerOption, type Rule } from '@holdfast/core';

import { elapse, type Circuit, type CircuitState } from '../machine/circuit';

/** A circuit as the fleet shares it. Times are in epoch milliseconds, by the writer's clock. */
export interface CircuitRecord {
  state: CircuitState;
  changedAt: number;
  /** Tells one writer from another. */
  changedBy: string;
  /** The first opening since the circuit was last closed. */
  openedAt?: number;
  /** The end of the open period, of a probe's lease, or of a timed isolation. */
  until?: number;
  openings?: number;
  openMs?: number;
  successes?: number;
  overdueProbes?: number;
  /** For this long after `changedAt`, a message that has failed before may not probe. */
  reservedMs?: number;
  /** The last failure that opened it, on one line and with secrets masked. */
  cause?: string;
}

/** A record, and the version that a write must name to replace it. */
export interface StoredCircuit {
  record: CircuitRecord;
  version: string;
}

/** Every circuit of a store. A `Map` will do. */
export interface StoredCircuits {
  get(name: string): StoredCircuit | undefined;
}

/** Where the breakers of one name share their circuit. */
export interface CircuitStore {
  /** A breaker in use reads no more often than this. Default 2,000. */
  readonly refreshMs?: number;
  /** A store that takes longer is taken to be down. Default 2,000. */
  readonly timeoutMs?: number;
  /** Told when the store is lost and when it is back. Default: pino on standard output. */
  readonly logger?: LoggerOption;
  read(name: string, signal: AbortSignal): Promise<StoredCircuit | undefined>;
  /** With it, the breakers of a store that has more than three share one query for each refresh. */
  readAll?(signal: AbortSignal): Promise<StoredCircuits>;
  /**
   * Writes only if the stored version is still `expectedVersion`, which is `undefined` for no record.
   * Gives the new version, or `undefined` if another writer came first.
   */
  write(
    name: string,
    record: CircuitRecord,
    expectedVersion: string | undefined,
    signal: AbortSignal,
  ): Promise<string | undefined>;
}

export const DEFAULT_REFRESH_MS = 2_000;

export const isStore: Rule = is.withMethods('a store such as tableCircuitStore()', 'read', 'write');

/** One moment, on the machine's own timeline and in epoch milliseconds. */
export interface Moment {
  now: number;
  wallNow: number;
}

export function toRecord(
  circuit: Circuit,
  { now, wallNow }: Moment,
): Omit<CircuitRecord, 'changedBy'> {
  const {
    generation,
    until,
    probeUntil,
    ...rest
  }: Circuit & Partial<Record<'until' | 'probeUntil', number>> = circuit;
  const end = until ?? probeUntil;
  return {
    ...rest,
    changedAt: wallNow,
    until: end === undefined ? undefined : Math.round(wallNow + end - now),
  };
}

/** `changedAt` is when the record was written, on the reader's own timeline. */
export function toCircuit(record: CircuitRecord, changedAt: number, generation: number): Circuit {
  const { state, openedAt = record.changedAt, openings = 1, openMs = 0 } = record;
  const { successes = 0, overdueProbes = 0 } = record;
  const until =
    record.until === undefined ? undefined : changedAt + record.until - record.changedAt;
  const outage = { generation, openedAt, openings, openMs };
  switch (state) {
    case 'closed':
      return { state, generation };
    case 'isolated':
      return { state, generation, openedAt, until };
    case 'open':
      return { state, ...outage, until: until ?? changedAt };
    case 'half-open':
      return { state, ...outage, successes, overdueProbes, probeUntil: until };
  }
}

/** What a record amounts to at a later time: an open period or a timed isolation ends unwritten. */
export function stateAt(record: CircuitRecord, wallNow: number): CircuitState {
  return elapse(toCircuit(record, record.changedAt, 0), wallNow).state;
}
