import type { Timer } from '@holdfast/core';
import type { Settlement } from '@holdfast/recovery';
import { deadLetterFields } from '@holdfast/service-bus';

import type { InvocationBudget } from './invocation-budget';
import type { SettlementClient } from './settlement-client';

// Longer than loading the SDK, connecting and sending usually take.
const USUAL_SETTLING_MS = 2_000;

/** The host passes on only the text of the broker's error. */
export const isLockLost = (error: unknown): boolean =>
  /(Message|Session)LockLost/.test(String(error));

/**
 * Settles one invocation's messages. The host completes what is unsettled when the invocation
 * succeeds and abandons it when it fails, so a message is given back by failing. The finished ones
 * are then completed first. One that this misses is only delivered again, whereas a missed `Abandon`
 * in an invocation that succeeds would lose its message.
 */
export class HostSettler {
  private readonly finished: string[] = [];
  private completions: Promise<unknown>[] | undefined;
  private timer: Timer | undefined;

  constructor(
    private readonly client: SettlementClient,
    private readonly budget: InvocationBudget,
  ) {}

  async settle(lockToken: string, settlement: Settlement): Promise<void> {
    if (settlement.type === 'complete') {
      this.finished.push(lockToken);
      if (this.completions) this.completeFinished();
    } else if (settlement.type === 'dead-letter') {
      const fields = deadLetterFields(settlement, this.budget.lease.clock.now());
      await this.budget.requireInTime(this.client.deadLetter(lockToken, fields));
    }
  }

  /** One slow copy may take all the time that is left, and the others must not go back with it. */
  completeFinishedIfSlow(): void {
    const { budget } = this;
    const delayMs = Math.min(USUAL_SETTLING_MS, budget.settlingLeftMs() / 2);
    this.timer = budget.lease.clock.setTimer(() => this.completeFinished(), delayMs);
  }

  /** Call it before the invocation returns or throws. */
  async end({ willFail }: { willFail: boolean }): Promise<void> {
    this.timer?.cancel();
    if (willFail) this.completeFinished();
    if (this.completions) await this.budget.inTime(Promise.all(this.completions));
  }

  private completeFinished(): void {
    this.completions ??= [];
    for (const lockToken of this.finished.splice(0))
      this.completions.push(this.client.complete(lockToken).catch(() => {}));
  }
}
