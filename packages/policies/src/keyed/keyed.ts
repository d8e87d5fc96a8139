import {
  BasePolicy,
  checkOptions,
  Emitter,
  is,
  optionError,
  ownedBy,
  systemClock,
  telemetry,
  type CallContext,
  type Clock,
  type Event,
  type Policy,
} from '@holdfast/core';

import { Entry } from './entry';

export type AnyKey = string | number;
export type AnyPolicy = Policy<CallContext, unknown>;

/** The options of `keyed`. */
export interface KeyedOptions<Key extends AnyKey = string> {
  /** How many keys to hold. It is exceeded only while no idle key is found. Default 10,000. */
  maxKeys?: number;
  /** Stands in metrics for the names of all its policies. Default `'keyed'`. */
  name?: string;
  /** Gives metrics another name for a key's policies, such as the tenant's region. */
  metricName?: (key: Key) => string;
  /** Spaces the warnings of an overflow. Default: real time. */
  clock?: Clock;
}

// Each new key pays for looking at this many busy ones, so a miss stays cheap when all are busy.
const BUSY_LOOKS_PER_MISS = 8;
const WARN_EVERY_MS = 10 * 60_000;

/** A policy for each key, made on first use. When full, it evicts an idle one that has not been used lately. */
export class KeyedPolicies<Key extends AnyKey, Made extends AnyPolicy> {
  private readonly maxKeys: number;
  private readonly name: string;
  private readonly metricName: KeyedOptions<Key>['metricName'];
  private readonly clock: Clock;
  private readonly held = new Map<AnyKey, Entry<Made>>();
  /** Those that have been asked for again since eviction last passed them. */
  private readonly used = new Map<AnyKey, Made>();
  /** Always at the oldest entry, since each one that it passes is removed or moved to the end. */
  private readonly oldest = this.held.values();
  private busyLooks = 0;
  private warnedAt = -Infinity;
  private readonly evictions = new Emitter<{ key: Key; policy: Made }>();
  private readonly overflows = new Emitter<{ size: number }>();

  /** An idle key has been forgotten. */
  readonly onEvict: Event<{ key: Key; policy: Made }> = this.evictions.on;
  /** A key was added beyond `maxKeys`, since no idle one was found. */
  readonly onOverflow: Event<{ size: number }> = this.overflows.on;

  constructor(
    private readonly make: (key: Key) => Made,
    options: KeyedOptions<Key>,
  ) {
    if (typeof make !== 'function')
      throw optionError('keyed', 'the first argument', 'a function from a key to a policy', make);
    checkOptions('keyed', options, {
      maxKeys: is.integer(1),
      name: is.text,
      metricName: is.function,
      clock: is.clock,
    });
    this.maxKeys = options.maxKeys ?? 10_000;
    this.name = options.name ?? 'keyed';
    this.metricName = options.metricName;
    this.clock = options.clock ?? systemClock;
  }

  /** How many keys it holds. */
  get size(): number {
    return this.held.size;
  }

  /** The key's policy. Ask for it at each call. */
  get(key: Key): Made {
    return this.used.get(key) ?? this.find(key);
  }

  /** The keys that it holds now, with their policies. Looking does not count as use. */
  entries(): [Key, Made][] {
    return Array.from(this.held, ([key, { policy }]) => [key as Key, policy]);
  }

  private find(key: Key): Made {
    const entry = this.held.get(key);
    if (!entry) return this.create(key);
    this.used.set(key, entry.policy);
    return entry.policy;
  }

  private create(key: Key): Made {
    // Messages that lack their tenant would share one policy, and an object is a new key each time.
    if (typeof key !== 'string' && !Number.isFinite(key))
      throw optionError('keyed', 'the key', 'a string or a number', key);
    const entry = new Entry({ key, metricName: this.metricName?.(key) ?? this.name }, this.add);
    const policy = ownedBy(entry, () => this.make(key));
    if (!(policy instanceof BasePolicy)) {
      const must = "one of holdfast's policies (pass another library's to compose)";
      throw optionError('keyed', 'what its function returns', must, policy);
    }
    entry.policy = policy;
    this.add(entry);
    return policy;
  }

  private readonly add = (entry: Entry<Made>): void => {
    if (this.held.has(entry.tag.key)) return;
    this.makeRoom();
    this.held.set(entry.tag.key, entry);
    // To refuse the key would let some tenants' outages stop the others.
    if (this.held.size > this.maxKeys) this.reportOverflow();
  };

  /** Second-chance eviction, which unlike a strict order of use costs a hit nothing. */
  private makeRoom(): void {
    const { held } = this;
    this.busyLooks = Math.min(this.busyLooks + BUSY_LOOKS_PER_MISS, 2 * held.size);
    while (held.size >= this.maxKeys && this.busyLooks > 0) {
      const entry = this.oldest.next().value as Entry<Made>;
      const { key } = entry.tag;
      held.delete(key);
      const wasUsed = this.used.delete(key);
      if (!wasUsed && entry.isIdle) {
        this.evict(entry);
        continue;
      }
      if (!wasUsed) this.busyLooks--;
      held.set(key, entry);
    }
  }

  private evict(entry: Entry<Made>): void {
    entry.retire();
    this.evictions.emit({ key: entry.tag.key as Key, policy: entry.policy });
    telemetry.emit({ type: 'keyed', name: this.name, change: 'evicted' });
  }

  private reportOverflow(): void {
    const { name, maxKeys, size } = this;
    this.overflows.emit({ size });
    telemetry.emit({ type: 'keyed', name, change: 'overflowed' });
    const now = this.clock.monotonic();
    if (now - this.warnedAt < WARN_EVERY_MS) return;
    this.warnedAt = now;
    process.emitWarning(
      `"${name}" holds ${size} keys, more than its maxKeys of ${maxKeys}, because they have calls in ` +
        'flight or open circuits. It shrinks as they become idle. If this is usual, raise maxKeys.',
      'HoldfastWarning',
    );
  }
}
