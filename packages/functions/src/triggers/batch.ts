import { Slots } from '@holdfast/core';
import type { HandlerSlots, Outcome } from '@holdfast/recovery';

/** The handler slots of one invocation's messages. */
export class Batch implements HandlerSlots {
  /** Resolves once every message has been through its handler. Copies wait for it, to share their sends. */
  readonly handlersEnded: Promise<void>;
  private readonly slots: Slots;
  private onHandlersEnded!: () => void;

  constructor(
    private unhandled: number,
    concurrency: number,
  ) {
    this.slots = new Slots(concurrency);
    this.handlersEnded = new Promise((resolve) => (this.onHandlersEnded = resolve));
  }

  run(work: () => Promise<Outcome | undefined>): Promise<Outcome | undefined> {
    return this.slots.run(async () => {
      try {
        return await work();
      } finally {
        if (--this.unhandled === 0) this.onHandlersEnded();
      }
    });
  }
}
