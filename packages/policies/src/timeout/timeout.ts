import {
  BasePolicy,
  checkOptions,
  Emitter,
  HoldfastError,
  is,
  type Clock,
  type Event,
  type Step,
} from '@holdfast/core';

import { Deadline, type DeadlineOwner } from './deadline';
import { deadlineTimers } from './deadline-timers';

/** A call took too long. It may still have taken effect. */
export class TimeoutError extends HoldfastError {
  override name = 'TimeoutError';

  constructor(readonly timeoutMs: number) {
    super(`The call did not finish within ${timeoutMs} ms. It may still have taken effect.`);
  }
}

/** The options of `timeout`. */
export interface TimeoutOptions {
  ms: number;
  /** Default: real time. */
  clock?: Clock;
}

/** Ends a call that takes too long. */
export class TimeoutPolicy extends BasePolicy {
  private readonly timeouts = new Emitter<void>();
  private readonly owner: DeadlineOwner;

  /** A call has run out of time. */
  readonly onTimeout: Event<void> = this.timeouts.on;

  constructor(options: TimeoutOptions) {
    checkOptions('timeout', options, { ms: is.required(is.number(1)), clock: is.clock });
    super(options.clock);
    const { ms } = options;
    this.owner = {
      startTimer: deadlineTimers(ms, this.clock),
      timeOut: () => {
        this.timeouts.emit();
        return new TimeoutError(ms);
      },
    };
  }

  /** @internal */
  link(next: Step): Step {
    const step: Step = (call, scope, attempt) =>
      new Promise((resolve, reject) => {
        const deadline = new Deadline(this.owner, scope, resolve, reject);
        deadline.race(next(call, deadline, attempt));
      });
    return this.observed(step, { handles: (error) => error instanceof TimeoutError });
  }
}

/** After `ms`, aborts the call's signal and rejects with `TimeoutError`, whether or not the call stops. */
export function timeout(options: TimeoutOptions): TimeoutPolicy {
  return new TimeoutPolicy(options);
}
