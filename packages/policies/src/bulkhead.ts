import {
  BasePolicy,
  checkOptions,
  Emitter,
  HoldfastError,
  is,
  LinkedQueue,
  refuse,
  unlessAborted,
  type Clock,
  type Event,
  type Scope,
  type Step,
} from '@holdfast/core';

import { isUnlimited } from './limits';

/** A bulkhead refused a call. The call was not made. */
export class BulkheadFullError extends HoldfastError {
  override name = 'BulkheadFullError';
  /** cockatiel's marker, which its guard and our classifier look for. */
  readonly isBulkheadRejectedError = true;

  constructor(concurrency: number, maxQueue: number) {
    super(
      `The bulkhead is full (${concurrency} running, ${maxQueue} waiting), so the call was not made. ` +
        'Try again later, or raise concurrency or maxQueue.',
    );
  }
}

/** The options of `bulkhead`. */
export interface BulkheadOptions {
  /** How many calls may run at once. */
  concurrency: number;
  /** How many more may wait their turn. It may be `Infinity`. Default 0. */
  maxQueue?: number;
  /** Times the events. Default: real time. */
  clock?: Clock;
}

/** Limits how many calls run at once. */
export class BulkheadPolicy extends BasePolicy {
  private readonly concurrency: number;
  private readonly maxQueue: number;
  private readonly waiters = new LinkedQueue<() => void>();
  private readonly rejections = new Emitter<void>();
  private slotsTaken = 0;

  /** A call was refused. */
  readonly onReject: Event<void> = this.rejections.on;

  constructor(options: BulkheadOptions) {
    checkOptions('bulkhead', options, {
      concurrency: is.required(is.integer(1)),
      maxQueue: is.either(is.integer(0), isUnlimited),
      clock: is.clock,
    });
    super(options.clock);
    this.concurrency = options.concurrency;
    this.maxQueue = options.maxQueue ?? 0;
  }

  /** How many calls are running. */
  get running(): number {
    return this.slotsTaken;
  }

  /** How many calls are waiting. */
  get queued(): number {
    return this.waiters.size;
  }

  /**
   * A call that a timeout has given up on may still hold its slot.
   * @internal
   */
  override get isIdle(): boolean {
    return this.slotsTaken === 0;
  }

  /** @internal */
  link(next: Step): Step {
    const step = this.observed(next);
    const stepAfterWait = unlessAborted(step);
    return (call, scope, attempt) => {
      if (this.slotsTaken < this.concurrency) {
        this.slotsTaken++;
        return step(call, scope, attempt).then(this.onValue, this.onError);
      }
      if (this.waiters.size >= this.maxQueue) {
        this.rejections.emit();
        return refuse(new BulkheadFullError(this.concurrency, this.maxQueue));
      }
      // Resumed through a promise, a call keeps its own async context and not its predecessor's.
      return this.waitForSlot(scope).then(() =>
        stepAfterWait(call, scope, attempt).then(this.onValue, this.onError),
      );
    };
  }

  private waitForSlot(scope: Scope): Promise<void> {
    return new Promise((resolve, reject) => {
      const place = this.waiters.add(() => {
        watching?.dispose();
        resolve();
      });
      const watching = scope.watch(() => {
        watching?.dispose();
        this.waiters.remove(place);
        reject(scope.reason);
      });
    });
  }

  private readonly onValue = (value: unknown): unknown => {
    this.passSlotOn();
    return value;
  };

  private readonly onError = (error: unknown): never => {
    this.passSlotOn();
    throw error;
  };

  // The slot goes straight to the first waiter, so that no newcomer can jump the queue.
  private passSlotOn(): void {
    const place = this.waiters.first;
    if (place) {
      this.waiters.remove(place);
      place.item();
    } else {
      this.slotsTaken--;
    }
  }
}

/** Runs at most `concurrency` calls at once, queues `maxQueue` more, and refuses the rest. */
export function bulkhead(options: BulkheadOptions): BulkheadPolicy {
  return new BulkheadPolicy(options);
}
