import {
  LinkedQueue,
  LONGEST_TIMER_MS,
  systemClock,
  type Clock,
  type Place,
  type Timer,
} from '@holdfast/core';

/** Something that happens when its time is up. */
export interface Expiring {
  expire(): void;
}

/** Starts timers that all have the same length. */
export type StartTimer = (target: Expiring) => Timer;

// Fake timers may be on already. Those of jest, vitest and sinon have a `clock`, and others another name.
const isReal = setTimeout.name === 'setTimeout' && !('clock' in setTimeout);
const nodeSetTimeout = isReal ? setTimeout : undefined;

class QueuedTimer implements Timer {
  readonly place: Place<QueuedTimer>;

  constructor(
    private readonly owner: SharedTimer,
    readonly target: Expiring,
    readonly dueAt: number,
  ) {
    this.place = owner.queue.add(this);
  }

  cancel(): void {
    this.owner.remove(this);
  }
}

/** Timers of one length end in the order they began, so one Node timer can serve them all. */
class SharedTimer {
  readonly queue = new LinkedQueue<QueuedTimer>();
  private handle: NodeJS.Timeout | undefined;
  // Not the globals, which a test may replace while a real timer is pending.
  private readonly setTimeout = setTimeout;
  private readonly performance = process.getBuiltinModule('node:perf_hooks').performance;

  constructor(private readonly lengthMs: number) {}

  start(target: Expiring): Timer {
    if (!this.handle) this.arm(this.lengthMs);
    else if (this.queue.size === 0) this.handle.ref();
    return new QueuedTimer(this, target, this.performance.now() + this.lengthMs);
  }

  remove(timer: QueuedTimer): void {
    this.queue.remove(timer.place);
    // It runs out by itself, and must not keep the process alive until then.
    if (this.queue.size === 0) this.handle?.unref();
  }

  private arm(delayMs: number): void {
    this.handle = this.setTimeout.call(undefined, () => this.expireDue(), Math.ceil(delayMs));
  }

  private expireDue(): void {
    const now = this.performance.now();
    for (let place = this.queue.first; place; place = this.queue.first) {
      const { dueAt, target } = place.item;
      if (dueAt > now) return this.arm(dueAt - now);
      this.queue.remove(place);
      target.expire();
    }
    this.handle = undefined;
  }
}

/**
 * Setting and clearing a Node timer costs as much as all the rest of a guarded call, so in real
 * time the calls share one. Under fake timers or another clock, each gets its own.
 */
export function deadlineTimers(lengthMs: number, clock: Clock): StartTimer {
  const canShare = clock === systemClock && lengthMs <= LONGEST_TIMER_MS;
  let shared: SharedTimer | undefined;
  return (target) =>
    canShare && setTimeout === nodeSetTimeout
      ? (shared ??= new SharedTimer(lengthMs)).start(target)
      : clock.setTimer(() => target.expire(), lengthMs);
}
