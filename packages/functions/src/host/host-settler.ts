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
 * Settles one invocation's messages. The host abandons what is unsettled when the invocation fails,
 * so a message is given back by failing. With `autoCompletes` it also completes them when it
 * succeeds, so we complete the finished ones only before a failure. One that this misses is only
 * delivered again, whereas a missed `Abandon` in an invocation that succeeds would lose its message.
 */
export class HostSettler {
  private readonly finished: string[] = [];
  private completions: Promise<unknown>[] | undefined;
  private failure: unknown;
  private timer: Timer | undefined;

  constructor(
    private readonly client: SettlementClient,
    private readonly budget: InvocationBudget,
    private readonly autoCompletes: boolean,
  ) {
    if (!autoCompletes) this.completions = [];
  }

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

  /** Waits for the completions that have begun, and rejects if one failed. */
  async requireCompleted(): Promise<void> {
    await this.budget.requireInTime(Promise.all(this.completions?.splice(0) ?? []));
    if (this.failure) throw this.failure;
  }

  /** Call it before the invocation returns or throws. It rejects if the invocation must fail after all. */
  async end({ willFail }: { willFail: boolean }): Promise<void> {
    this.timer?.cancel();
    // Left unsettled, a finished message would come again after those that follow it.
    if (!willFail && !this.autoCompletes) return this.requireCompleted();
    if (willFail) this.completeFinished();
    if (this.completions) await this.budget.inTime(Promise.all(this.completions));
  }

  private completeFinished(): void {
    this.completions ??= [];
    for (const lockToken of this.finished.splice(0))
      this.completions.push(
        this.client.complete(lockToken).catch((error) => (this.failure ??= error)),
      );
  }
}
