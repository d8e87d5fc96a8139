import {
  readOrDamage,
  Rows,
  timeIn,
  UnreadableRowError,
  type FleetTableOptions,
  type Row,
} from '../rows';
import type { Holder, QuotaRows } from './holders';

const LIMITS = 'limit';

const isAmount = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;

const isHolder = ({ id, share, used, demand, renewedAt = 0 }: Holder): boolean =>
  typeof id === 'string' && [share, used, demand, renewedAt].every(isAmount);

function holdersIn(row: Row): Holder[] {
  try {
    const holders = JSON.parse(row.holders as string) as Holder[];
    if (holders.every(isHolder)) return holders;
  } catch {
    // Reported below, like any other damage.
  }
  throw new UnreadableRowError(row, 'its holders are not a list of leases');
}

/** The rows of the partition `limit`, in format 1. */
export function tableQuotaRows(options: FleetTableOptions): QuotaRows {
  const rows = new Rows(options, LIMITS);
  return {
    async read(name, signal) {
      let answeredAt = 0;
      const row = await rows.read(name, signal, ({ headers }) => {
        answeredAt = Date.parse(headers.get('date') ?? '') || Date.now();
      });
      if (!row) return undefined;
      const writtenAt = timeIn(row, 'timestamp');
      const state = { version: row.etag, writtenAt, now: Math.max(answeredAt, writtenAt) };
      const found = readOrDamage(row, holdersIn);
      if (found instanceof UnreadableRowError) return { ...state, holders: [], damage: found };
      return { ...state, holders: found.map((holder) => ({ renewedAt: writtenAt, ...holder })) };
    },
    write(name, holders, version, signal) {
      const text = JSON.stringify(holders, (key, value) =>
        key === 'reserved' ? undefined : value,
      );
      return rows.write(name, { holders: text }, version, signal);
    },
  };
}
