import {
  checkOptions,
  HoldfastError,
  is,
  systemClock,
  type AlertClaims,
  type Clock,
} from '@holdfast/core';

import {
  fleetTableRules,
  readOrDamage,
  Rows,
  timeIn,
  UnreadableRowError,
  type FleetTableOptions,
  type Row,
} from './rows';

/** The options of `tableAlertClaims`. */
export interface TableAlertClaimsOptions extends FleetTableOptions {
  /** Default: real time. */
  clock?: Clock;
}

interface Incident {
  since: Date;
  announcedAt: Date;
  raisedAt: Date;
}

const TIMEOUT_MS = 10_000;
const MAX_ROUNDS = 5;

function incidentIn(row: Row): Incident {
  const date = (column: keyof Incident): Date => new Date(timeIn(row, column));
  return { since: date('since'), announcedAt: date('announcedAt'), raisedAt: date('raisedAt') };
}

/** Lets the instances that share a table report each incident once between them. */
export function tableAlertClaims(options: TableAlertClaimsOptions): AlertClaims {
  checkOptions('tableAlertClaims', options, { ...fleetTableRules, clock: is.clock });
  const { clock = systemClock } = options;
  const rows = new Rows(options, 'alert');

  /** A damaged row holds no incident, so the next alert replaces it. */
  async function read(
    key: string,
    signal: AbortSignal,
  ): Promise<{ known?: Incident; etag?: string }> {
    const row = await rows.read(key, signal);
    const found = row && readOrDamage(row, incidentIn);
    return { known: found instanceof UnreadableRowError ? undefined : found, etag: row?.etag };
  }

  const msSince = (time: Date): number => Math.max(0, clock.now() - time.getTime());

  return {
    async raise(key, remindAfterMs) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      for (let round = 1; round <= MAX_ROUNDS; round++) {
        const { known, etag } = await read(key, signal);
        const isDue = !known || msSince(known.announcedAt) >= remindAfterMs;
        // Another instance won the last round, so it has just raised the alert.
        if (!isDue && round > 1) return undefined;

        const raisedAt = new Date(clock.now());
        const since = known?.since ?? raisedAt;
        const announcedAt = isDue ? raisedAt : known.announcedAt;
        if (await rows.write(key, { since, announcedAt, raisedAt }, etag, signal))
          return isDue ? { status: known ? 'reminder' : 'firing', since } : undefined;
      }
      throw new HoldfastError(`The claim on the alert "${key}" kept changing, and was not made.`);
    },

    async resolve(key, quietMs) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const { known, etag } = await read(key, signal);
      if (!known || !etag || msSince(known.raisedAt) < quietMs) return undefined;
      return (await rows.remove(key, etag, signal)) ? { since: known.since } : undefined;
    },
  };
}
