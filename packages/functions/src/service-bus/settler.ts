import type { ServiceBusConnection } from '@holdfast/connections';
import { waitAtMost } from '@holdfast/core';
import { isTryLater, LockKeeper, type Outcome } from '@holdfast/recovery';
import {
  leaseServiceBus,
  Outbox,
  Rescheduler,
  settlementFor,
  type BusDelivery,
} from '@holdfast/service-bus';

import type { Run } from '../host/run';
import { SettlementClient } from '../host/settlement-client';

/** A message of an invocation, and what is to become of it. */
export interface Case {
  lockToken: string;
  delivery: BusDelivery;
  outcome: Outcome;
}

/** A session's lock, while one of its messages waits. */
export interface SessionHold {
  /**
   * Asks the host, which tells us of no lost lock by itself. It finds sessions by id alone, and
   * forgets ours when any invocation with that id ends: another subscription's, or our successor's.
   */
  isStillHeld(): Promise<boolean>;
  release(): void;
}

export const isGivenBack = ({ outcome: { action } }: Case): boolean =>
  action === 'abandon' || action === 'release';

// Longer than loading the SDK, connecting and sending usually take.
const USUAL_SETTLING_MS = 2_000;

/** Carries out what the host cannot: sends copies and dead-letters. Each client opens on first use. */
export class Settler {
  private readonly host = new SettlementClient();
  private readonly locks = new LockKeeper();
  private copies: { rescheduler: Rescheduler; release(): Promise<void> } | undefined;

  constructor(
    private readonly connection: ServiceBusConnection,
    private readonly copyQueue: string | undefined,
  ) {}

  /** Gives the case with what really became of it. It never rejects. */
  async carryOut(decided: Case, run: Run): Promise<Case> {
    const { delivery, outcome } = decided;
    if (outcome.action === 'complete' || isGivenBack(decided)) return decided;
    const settling = this.copyOrDeadLetter(decided, run);
    return { ...decided, outcome: await run.settle(delivery, outcome, settling) };
  }

  /** Together, so that a batch's copies share their sends. */
  async carryOutTogether(decided: Case[], run: Run): Promise<Case[]> {
    const settling = decided.map((one) => this.carryOut(one, run));
    let cases: Case[] | undefined;
    const settled = Promise.all(settling).then((all) => (cases = all));
    if (decided.length === 1) return settled;

    // One slow copy may take all the time that is left, and the others must not go back with it.
    await waitAtMost(Math.min(USUAL_SETTLING_MS, run.settlingLeftMs() / 2), settled);
    if (!cases || cases.some(isGivenBack)) await this.completeFinished(settling, run);
    return settled;
  }

  /**
   * Keeps a session's lock until released. The host's own renewal is counted from when it accepted
   * the session, so it may end at any moment of a later message's wait.
   */
  holdSession({ message, interruption }: BusDelivery): SessionHold {
    let isKnown = true;
    const lock = this.locks.hold({
      lockedUntil: undefined,
      renew: async () => {
        const until = await this.host.renewSession(String(message.fields.sessionId));
        isKnown = until !== undefined;
        // A lock with no known end is asked about again soon.
        return until ?? new Date(0);
      },
      isLost: (error) => String(error).includes('SessionLockLost'),
      onLost: () => interruption.interrupt('lock-lost'),
    });
    return {
      async isStillHeld() {
        await lock.renew();
        return isKnown && !interruption.reason;
      },
      release: () => lock.release(),
    };
  }

  /**
   * A failed invocation gives back every message that is not settled, so the finished ones are
   * completed first. One that this misses is only delivered again, whereas a missed `Abandon` in an
   * invocation that succeeds would lose its message.
   */
  async completeFinished(cases: (Case | Promise<Case>)[], run: Run): Promise<void> {
    const completions = cases.map(async (settling) => {
      const { outcome, lockToken } = await settling;
      if (outcome.action === 'complete' || isTryLater(outcome)) await this.host.complete(lockToken);
    });
    await run.inTime(Promise.allSettled(completions));
  }

  async close(): Promise<void> {
    const { copies } = this;
    this.copies = undefined;
    this.host.close();
    await copies?.release();
  }

  private async copyOrDeadLetter(decided: Case, run: Run): Promise<Outcome> {
    const { delivery, lockToken } = decided;
    const outcome = isTryLater(decided.outcome)
      ? await this.rescheduler().sendCopy(delivery, decided.outcome, run.waitToSettle)
      : decided.outcome;
    const settlement = settlementFor(outcome, delivery.history.attempt);
    if (settlement.type === 'dead-letter') await this.host.deadLetter(lockToken, settlement);
    return outcome;
  }

  private rescheduler(): Rescheduler {
    if (!this.copies) {
      const { client, release } = leaseServiceBus(this.connection);
      // Sessions have no copy queue, and no outcome that needs one.
      const sender = client.createSender(this.copyQueue as string);
      this.copies = { rescheduler: new Rescheduler(new Outbox(sender)), release };
    }
    return this.copies.rescheduler;
  }
}
