import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { describeError, log } from '@holdfast/core';
import {
  isGivenBack,
  type HeldLock,
  type Lease,
  type Settlement,
  type WorkerContext,
} from '@holdfast/recovery';

import { clockSkewMs } from '../clock-skew';
import { fromSdk, type SdkMessage } from '../codec/sdk';
import { isSuspectedOfCrash, toDelivery, type Route } from '../delivery';
import { isLockLost } from '../errors';
import { isLinkOpen } from '../sdk/link-state';
import { receiveBatch } from '../sdk/receive';
import type { SessionMessage, SessionProcessor } from '../sessions/session-processor';
import { settle } from '../settlement';

// After this long a busy session is handed back, so that others get a turn.
const TURN_MS = 1_000;
const FIRST_MESSAGE_WAIT_MS = 2_000;

interface AcceptedSession {
  receiver: ServiceBusSessionReceiver;
  lease: Lease;
  lock: HeldLock;
  /** Whether it was accepted beyond the handler slots. If none comes free soon, it is handed back. */
  isAhead: boolean;
  /** Called when the session waits or ends, so that another can be accepted. */
  onIdle(): void;
}

/** Handles one session's messages in order, from accepting it to handing it back. */
export class HeldSession {
  constructor(
    private readonly session: AcceptedSession,
    private readonly context: WorkerContext,
    private readonly route: Route,
    private readonly crashDelays: Map<string, number>,
    private readonly processor: SessionProcessor,
  ) {}

  async run(): Promise<void> {
    const { receiver, lock } = this.session;
    try {
      await this.handleInOrder();
    } catch (error) {
      const { entityPath: entity, sessionId } = receiver;
      const fields = { entity, sessionId, error: describeError(error) };
      log(this.context.logger, 'warn', fields, 'A session was lost, and will be accepted again');
    } finally {
      lock.release();
      await receiver.close().catch(() => undefined);
      this.session.onIdle();
    }
  }

  private async handleInOrder(): Promise<void> {
    const { receiver } = this.session;
    const { stopping, prefetch, runtime } = this.context;
    const delayMs = this.crashDelays.get(receiver.sessionId);
    this.crashDelays.delete(receiver.sessionId);
    if (delayMs !== undefined && !(await this.wait(delayMs))) return;
    let place: SessionMessage['place'] = delayMs === undefined ? 'first' : 'first-after-crash';

    const endsAt = runtime.clock.monotonic() + TURN_MS;
    let maxWaitTimeInMs = FIRST_MESSAGE_WAIT_MS;
    while (!stopping.aborted && runtime.clock.monotonic() < endsAt) {
      // One at a time: a crash counts against every message that is held.
      const [received] = await receiveBatch(receiver, 1, { maxWaitTimeInMs });
      // If the link has closed, the session's lock is lost, and another worker may have this message.
      if (!received || !isLinkOpen(received) || !(await this.process(received, place))) return;
      place = 'later';
      maxWaitTimeInMs = prefetch.batchWaitMs;
    }
  }

  /** Says whether the message is settled, so that the next may follow. */
  private async process(received: SdkMessage, place: SessionMessage['place']): Promise<boolean> {
    const { receiver, lease, lock, isAhead } = this.session;
    const { slots, prefetch, runtime } = this.context;
    const message = fromSdk(received);
    const lockedUntil = receiver.sessionLockedUntilUtc.getTime();
    const skewMs = clockSkewMs(message, runtime.clock.now(), lockedUntil);
    lock.noteClockSkew(skewMs);

    const delivery = toDelivery(message, this.route, skewMs, false);
    const processing = this.processor.process({
      delivery,
      lease: lease.child(),
      place,
      looksCrashed: isSuspectedOfCrash(message),
      wait: async ({ delayMs, isAfterCrash }) => {
        // The next renewal would show a closed link too, but may come after the next run.
        if (!isAfterCrash) return (await this.wait(delayMs)) && isLinkOpen(received);
        this.crashDelays.set(receiver.sessionId, delayMs);
        return false;
      },
      slots,
      settle: (settlement) => this.settle(received, settlement),
      passOn: isAhead ? () => this.settle(received, { type: 'abandon' }) : undefined,
      isLockLost,
    });
    return !isGivenBack(await prefetch.holding(delivery.body.length, processing));
  }

  private async settle(received: SdkMessage, settlement: Settlement): Promise<void> {
    // Closing the session hands the message back, and unlike abandoning spends none of its deliveries.
    if (settlement.type === 'abandon' || settlement.type === 'release') return;
    const { prefetch, runtime } = this.context;
    await prefetch.timeRoundTrip(
      settle(this.session.receiver, received, settlement, runtime, this.session.lease),
    );
  }

  private wait(delayMs: number): Promise<boolean> {
    this.session.onIdle();
    return this.session.lease.wait(delayMs);
  }
}
