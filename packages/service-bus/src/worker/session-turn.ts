import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { describeError, log } from '@holdfast/core';
import { processInPlace, type HeldLock, type Interruption, type Wait } from '@holdfast/recovery';

import { clockSkewMs } from '../clock-skew';
import { fromSdk, type SdkMessage } from '../codec/sdk';
import { toDelivery } from '../delivery';
import { isLockLost } from '../errors';
import { isLinkOpen } from '../sdk/link-state';
import { receiveBatch } from '../sdk/receive';
import { settle } from '../settlement';
import type { Suspects } from './suspects';
import type { Workshop } from './workshop';

// After this long a busy session makes way for the others.
const TURN_MS = 1_000;
const FIRST_MESSAGE_WAIT_MS = 2_000;

/** Handles one session's messages in order, from accepting it to handing it back. */
export class SessionTurn {
  private readonly lock: HeldLock;
  private hasWaitedAsSuspect = false;

  constructor(
    private readonly receiver: ServiceBusSessionReceiver,
    private readonly workshop: Workshop,
    private readonly interruption: Interruption,
    private readonly leaveLane: () => void,
    private readonly suspects: Suspects,
  ) {
    this.lock = workshop.locks.hold({
      lockedUntil: receiver.sessionLockedUntilUtc.getTime(),
      renew: () => receiver.renewSessionLock(),
      isLost: isLockLost,
      onLost: () => interruption.interrupt('lock-lost'),
    });
  }

  async run(): Promise<void> {
    const { receiver, workshop } = this;
    try {
      await this.handleInOrder();
    } catch (error) {
      const fields = {
        entity: receiver.entityPath,
        sessionId: receiver.sessionId,
        error: describeError(error),
      };
      log(workshop.logger, 'warn', fields, 'A session was lost, and will be accepted again');
    } finally {
      this.lock.release();
      // Closing hands an unsettled message back without spending one of its deliveries, as abandoning would.
      await receiver.close().catch(() => undefined);
      this.leaveLane();
    }
  }

  private async handleInOrder(): Promise<void> {
    const { inFlight, pace } = this.workshop;
    const delayMs = this.suspects.takeDelayMs(this.receiver.sessionId);
    if (delayMs !== undefined && !(await this.wait(delayMs))) return;
    this.hasWaitedAsSuspect = delayMs !== undefined;

    const endsAt = performance.now() + TURN_MS;
    let maxWaitTimeInMs = FIRST_MESSAGE_WAIT_MS;
    while (!inFlight.isStopping && performance.now() < endsAt) {
      // One at a time: a crash counts against every message that is held.
      const [received] = await receiveBatch(this.receiver, 1, { maxWaitTimeInMs });
      // A session goes with its link, so another worker may have this message by now.
      if (!received || !isLinkOpen(received) || !(await this.handle(received))) return;
      maxWaitTimeInMs = pace.batchWaitMs;
    }
  }

  /** Says whether the message is settled, so that the next may follow. */
  private async handle(received: SdkMessage): Promise<boolean> {
    const { receiver, workshop, interruption } = this;
    const { source, preserveExpiry } = workshop;
    const message = fromSdk(received);
    const first = toDelivery(
      message,
      { source, entity: receiver.entityPath, preserveExpiry },
      interruption,
      clockSkewMs(message, receiver.sessionLockedUntilUtc.getTime()),
    );
    first.timeLeftMs = () => this.lock.timeLeftMs();
    if (this.hasWaitedAsSuspect && first.refusal?.type === 'no-verdict') first.refusal = undefined;

    // The next renewal would show a lost link too, but may come after the next run.
    const waitHere: Wait = async (delayMs) => (await this.wait(delayMs)) && isLinkOpen(received);
    const { delivery, outcome } = await processInPlace(workshop, first, (delayMs) =>
      first.refusal ? this.waitInNextTurn(delayMs) : waitHere(delayMs),
    );
    if (outcome.action === 'abandon' || outcome.action === 'release') {
      workshop.report(delivery, outcome);
      return false;
    }
    return workshop.conclude(delivery, outcome, (settlement) =>
      settle(receiver, received, settlement),
    );
  }

  private wait(delayMs: number): Promise<boolean> {
    this.leaveLane();
    return this.workshop.inFlight.wait(this.interruption, delayMs);
  }

  private async waitInNextTurn(delayMs: number): Promise<false> {
    this.suspects.add(this.receiver.sessionId, delayMs);
    return false;
  }
}
