import { MINUTE, type Figures } from './scenario';

/** A message's body. */
export interface Order {
  id: number;
  /** The session, where there are sessions. */
  customer: string;
  /** The status that the API always answers, if the order is bad. */
  failsWith?: number;
}

interface Entry extends Order {
  sentAt: number;
  doneAt?: number;
  deadAt?: number;
  keys: Set<string>;
}

const endOf = ({ doneAt, deadAt }: Entry): number => doneAt ?? deadAt ?? Infinity;
const isGood = ({ failsWith }: Entry): boolean => failsWith === undefined;

/** What became of each order, as the API and the dead-letter queue saw it. The product has no say. */
export class Ledger {
  /** Orders that are neither carried out nor dead-lettered. */
  readonly open = new Set<number>();
  private readonly entries: Entry[] = [];
  private readonly done: Entry[] = [];
  private readonly calls = { failed: 0, throttled: 0, repeated: 0 };

  add(customer: string, failsWith?: number): Order {
    const order = { id: this.entries.length, customer, failsWith };
    this.entries.push({ ...order, sentAt: Date.now(), keys: new Set() });
    this.open.add(order.id);
    return order;
  }

  /** Forgets the last orders, which the queue had no room for. */
  takeBack(count: number): void {
    for (const { id } of this.entries.splice(-count)) this.open.delete(id);
  }

  /** `status` is missing for a call that hangs. */
  called(id: number, key: string, status: number | undefined): void {
    const entry = this.entries[id] as Entry;
    entry.keys.add(key);
    if (status === 429) this.calls.throttled++;
    if (status !== 200) this.calls.failed++;
    else if (entry.doneAt !== undefined) this.calls.repeated++;
    else {
      entry.doneAt = Date.now();
      this.done.push(entry);
      this.open.delete(id);
    }
  }

  deadLettered(id: number): void {
    (this.entries[id] as Entry).deadAt ??= Date.now();
    this.open.delete(id);
  }

  figures(end: {
    troubleEndedAt: number;
    inQueue: number;
    sent: number;
    ordered: boolean;
  }): Figures {
    const good = this.entries.filter(isGood);
    const bad = this.entries.filter((entry) => !isGood(entry));
    const unfinished = good.filter(({ id }) => this.open.has(id)).length;
    const stuck = Math.min(unfinished, end.inQueue);
    const waits = good
      .filter(({ deadAt }) => deadAt === undefined)
      .map((entry) => (endOf(entry) - entry.sentAt) / MINUTE)
      .sort((a, b) => a - b || 0);
    return {
      orders: good.length,
      dead: good.filter(({ deadAt }) => deadAt !== undefined).length,
      lost: unfinished - stuck,
      stuck,
      outOfOrder: end.ordered ? this.outOfOrder() : 0,
      wrongKeys: this.wrongKeys(),
      cleared: (this.clearedAt(end.troubleEndedAt) - end.troubleEndedAt) / MINUTE,
      medianWait: waits[waits.length >> 1] ?? 0,
      longestWait: waits.at(-1) ?? 0,
      badGone: Math.max(0, ...bad.map((entry) => (endOf(entry) - entry.sentAt) / MINUTE)),
      failedCalls: this.calls.failed,
      throttledEach: this.calls.throttled / (good.length || 1),
      repeatsEach: this.calls.repeated / (good.length || 1),
      copies: Math.max(0, end.sent - this.entries.length),
    };
  }

  /** The first moment, from `time` on, at which every good order sent so far has ended. */
  private clearedAt(time: number): number {
    for (const entry of this.entries.filter(isGood)) {
      if (entry.sentAt <= time) time = Math.max(time, endOf(entry));
    }
    return time;
  }

  private outOfOrder(): number {
    const latest = new Map<string, number>();
    return this.done.filter(({ id, customer }) => {
      latest.set(customer, Math.max(id, latest.get(customer) ?? id));
      return latest.get(customer) !== id;
    }).length;
  }

  private wrongKeys(): number {
    const seen = new Set<string>();
    return this.entries.filter(({ keys }) => {
      const isShared = [...keys].some((key) => seen.has(key));
      for (const key of keys) seen.add(key);
      return isShared || keys.size > 1;
    }).length;
  }
}
