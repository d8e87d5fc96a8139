// Who holds what of a quota. Times are the table service's, so the instances' clocks need not agree.

/** One instance's lease. Amounts are calls in one window. */
export interface Holder {
  id: string;
  share: number;
  /** Its starts in the window before it wrote. They stay reserved for a window, even if its share fell. */
  used: number;
  demand: number;
  /** Absent in what a holder writes of itself: the row's own time then stands for it. */
  renewedAt?: number;
}

/** A quota's row, as it was read. */
export interface StoredQuota {
  holders: Required<Holder>[];
  /** Why no holders could be read. They enter themselves again at their next read. */
  damage?: Error;
  version: string;
  writtenAt: number;
  /** The service's time at the read. It may be up to a second early, and is never late. */
  now: number;
}

/** Where the holders of each quota are kept. */
export interface QuotaRows {
  read(name: string, signal: AbortSignal): Promise<StoredQuota | undefined>;
  /** Writes only if the row still has `version`. Gives the new one, or nothing if another writer came first. */
  write(
    name: string,
    holders: Holder[],
    version: string | undefined,
    signal: AbortSignal,
  ): Promise<string | undefined>;
}

/** A holder, with what nobody else may take at present. */
export type Rival = Holder & { reserved: number };

/** How long a share may be used after its lease was written. With one window it is about three rounds. */
export const LEASE_MS = 13_800;
// Longer than any holder takes to try the table again.
const GRACE_MS = 7_000;
const LEAST_OUTAGE_MS = 2_000;

/** The holders whose leases stand. `wasCutOff` says that the reader's last try at the table failed. */
export function standing(row: StoredQuota, spanMs: number, wasCutOff: boolean): Rival[] {
  const { holders, writtenAt, now } = row;
  // If nobody could write, the others are not dead: they have kept their shares, and will be back.
  const wasOutage = wasCutOff && now - writtenAt >= LEAST_OUTAGE_MS;
  const oldest = wasOutage ? now + GRACE_MS - LEASE_MS : -Infinity;
  return holders.flatMap((holder) => {
    const { share, used } = holder;
    const renewedAt = Math.max(holder.renewedAt, oldest);
    // What a dead holder may have used stays reserved for a window, but it wants no more.
    const demand = now - renewedAt < LEASE_MS + GRACE_MS ? holder.demand : 0;
    const reserved = now - renewedAt < spanMs ? Math.max(share, used) : share;
    const isGone = now - renewedAt >= LEASE_MS + spanMs || reserved + demand === 0;
    return isGone ? [] : [{ ...holder, demand, renewedAt, reserved }];
  });
}
