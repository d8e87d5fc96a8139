import { Slots } from '@holdfast/core';
import type { HandlerSlots, Outcome } from '@holdfast/recovery';

import type { InvocationBudget } from '../host/invocation-budget';

/** The handler slots of one invocation's messages, which share its time. */
export class Batch implements HandlerSlots {
  /** Resolves once every message has been through its handler. Copies wait for it, to share their sends. */
  readonly handlersEnded: Promise<void>;
  private readonly slots: Slots;
  private onHandlersEnded!: () => void;
  private longestMs = 0;

  constructor(
    private unhandled: number,
    concurrency: number,
    private readonly budget: InvocationBudget,
  ) {
    this.slots = new Slots(concurrency);
    this.handlersEnded = new Promise((resolve) => (this.onHandlersEnded = resolve));
  }

  /** Whether a handler that started now would probably be cut short. */
  get isOutOfTime(): boolean {
    return this.budget.timeLeftMs() <= this.longestMs;
  }

  run(work: () => Promise<Outcome | undefined>): Promise<Outcome | undefined> {
    return this.slots.run(async () => {
      try {
        const outcome = await work();
        this.longestMs = Math.max(this.longestMs, outcome?.durationMs ?? 0);
        return outcome;
      } finally {
        if (--this.unhandled === 0) this.onHandlersEnded();
      }
    });
  }
}
