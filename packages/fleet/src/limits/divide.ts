// How large a share one instance takes. Pure: `draw` is a random number from 0 up to 1.
import type { Rival } from './holders';

export interface Claim {
  limit: number;
  demand: number;
  isWaiting: boolean;
  /** How many unused permits an instance may hold. */
  headroom: number;
  rivals: readonly Rival[];
  draw: number;
}

// What nobody is owed goes to whoever can use it, up to this much of its fair share.
const MOST_OF_FAIR = 1.6;
// How often such permits are passed on while another instance has none.
const TURNOVER = 0.05;
// With this much of the quota idle, even a single waiting call is worth a permit.
const PLENTY = 0.1;

const sum = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

/**
 * In proportion to demand. If that leaves some of the quota over, most of it is handed out for bursts,
 * half evenly and half by demand, and one instance's worth stays free for a newcomer.
 */
function fairShares({ limit, demand, rivals }: Claim): (demand: number) => number {
  const total = demand + sum(rivals, (rival) => rival.demand);
  if (total >= limit) return (own) => (limit * own) / total;
  const count = rivals.length + 1;
  const spare = ((limit - total) * count) / (count + 1);
  return (own) => own + (spare / 2) * (1 / count + own / total);
}

/** The most that a holder may have, since the rest is reserved by others. */
export const freeOf = (limit: number, rivals: readonly Rival[]): number =>
  Math.max(limit - sum(rivals, ({ reserved }) => reserved), 0);

/** Its fair share in whole permits, and part of what rounding and idle instances leave over. */
function fairPart(claim: Claim): number {
  const { limit, demand, isWaiting, rivals, draw } = claim;
  const fairShareFor = fairShares(claim);
  const fair = fairShareFor(demand);
  const owed = Math.floor(fair);
  const free = freeOf(limit, rivals);
  const unclaimed =
    free -
    sum(rivals, (rival) => Math.max(Math.floor(fairShareFor(rival.demand)) - rival.share, 0));
  const isPlenty = unclaimed - owed > limit * PLENTY;
  if (!isPlenty && draw < TURNOVER && rivals.some(({ share }) => share === 0))
    return Math.min(owed, free);

  // A permit that would be half used is taken one time in eight, so busy instances get most of them.
  const usable = Math.ceil(isPlenty && isWaiting ? demand : demand - Math.cbrt(draw));
  const wanted = Math.min(usable, Math.ceil(fair * MOST_OF_FAIR), unclaimed);
  return Math.min(Math.max(owed, wanted), free);
}

/** The most that it may have. In a long window, what lies free is there for whoever comes first. */
export const allowedShare = (claim: Claim): number =>
  Math.max(fairPart(claim), freeOf(claim.limit, claim.rivals) - claim.headroom);
