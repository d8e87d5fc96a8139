import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { BoundedMap } from '@holdfast/core';
import { LOOK_AGAIN_MS, type Consumer, type WorkerContext } from '@holdfast/recovery';

import { receiverOptions } from '../codec/sdk';
import type { Route } from '../delivery';
import { hasCode, isLockLost } from '../errors';
import type { ServiceBusLease } from '../sdk/client';
import { NoteStore } from '../sessions/note-store';
import { SessionProcessor } from '../sessions/session-processor';
import { HeldSession } from './held-session';
import { opening } from './opening';

// Each holds a link and a lock, and one connection allows 5,000 links.
const MAX_WAITING_SESSIONS = 2_000;
// While a session waits for the broker, its slot is free for others.
const MAX_AHEAD_PER_SLOT = 3;
const MAX_AHEAD = 250;
// If another worker accepts the session next, nothing here removes its delay.
const MAX_CRASH_DELAYS = 100_000;

/**
 * Accepts a session for each handler slot, and a few more while handlers are quick.
 * A session that waits for a retry does not count, so another is accepted in its place.
 */
export class SessionConsumer implements Consumer {
  /**
   * Retry delays of sessions whose next message may be crashing the process. A crash costs every
   * held message a delivery, so such a session is handed back, and waits before its next receive.
   */
  private readonly crashDelays = new BoundedMap<string, number>(MAX_CRASH_DELAYS);
  private readonly processor: SessionProcessor;
  /** Sessions that are being accepted or handled. */
  private active = 0;
  /** Whether the broker's latest answer had no session in it. */
  private isQuiet = false;

  readonly closers = [() => this.connection.release()];

  constructor(
    private readonly connection: ServiceBusLease,
    private readonly context: WorkerContext,
    private readonly route: Route,
  ) {
    const { processor, runtime, logger } = context;
    const notes = new NoteStore(() => connection, route.entity, runtime.clock);
    this.processor = new SessionProcessor(processor, notes, runtime, logger);
  }

  async start(): Promise<void> {
    const { client } = this.connection;
    const { entity } = this.route;
    // Asking for the next session would wait for one. An unused name is answered at once.
    await opening(entity, async () => {
      const name = `holdfast-${crypto.randomUUID()}`;
      const unused = await client.acceptSession(entity, name, { ...receiverOptions });
      await unused.close();
    });
    void this.context.keepReceiving(entity, () => this.dispatch());
  }

  /** How many more sessions may be accepted. */
  private get room(): number {
    const { concurrency, prefetch, demand, allowance, inFlight } = this.context;
    if (allowance <= 0 || prefetch.roomInMemory <= 0) return 0;
    if (inFlight.size >= concurrency + MAX_WAITING_SESSIONS) return 0;
    // None while a breaker limits the worker, or messages already wait for a slot.
    const ahead = demand <= concurrency && allowance > concurrency ? prefetch.ahead : 0;
    return concurrency + Math.min(ahead, concurrency * MAX_AHEAD_PER_SLOT, MAX_AHEAD) - this.active;
  }

  /** Asks for as many sessions as there is room for, and waits for the first answer. */
  private async dispatch(): Promise<void> {
    const { context, room } = this;
    if (room <= 0) return context.inFlight.nextChange(LOOK_AGAIN_MS);
    // Each request holds a link open, so one is enough until the broker has a session again.
    const requests = Array.from({ length: this.isQuiet ? 1 : room }, () => this.acceptAndServe());
    if (!(await Promise.race(requests))) await context.rest(LOOK_AGAIN_MS);
  }

  /** Resolves as soon as the broker answers, and says whether it had a session. */
  private async acceptAndServe(): Promise<boolean> {
    const { context, route } = this;
    const isAhead = this.active++ >= context.concurrency;
    // The SDK cannot abort the wait itself. The signal keeps it from reopening a closed connection.
    const options = { ...receiverOptions, abortSignal: context.stopping };
    try {
      const receiver = await this.connection.client.acceptNextSession(route.entity, options);
      this.isQuiet = false;
      void this.serve(receiver, isAhead).then(() => this.makeRoom());
      return true;
    } catch (error) {
      this.isQuiet = true;
      this.makeRoom();
      if (hasCode(error, 'SessionCannotBeLocked', 'ServiceTimeout')) return false;
      throw error;
    }
  }

  private makeRoom(): void {
    this.active--;
    this.context.inFlight.wake();
  }

  /** Resolves when the session ends or starts to wait. */
  private serve(receiver: ServiceBusSessionReceiver, isAhead: boolean): Promise<void> {
    const { context, route, crashDelays, processor } = this;
    const lock = {
      lockedUntil: receiver.sessionLockedUntilUtc.getTime(),
      renew: () => receiver.renewSessionLock(),
      isLost: isLockLost,
    };
    return new Promise((onIdle) =>
      context.hold(lock, (lease, held) => {
        const session = { receiver, lease, lock: held, isAhead, onIdle };
        return new HeldSession(session, context, route, crashDelays, processor).run();
      }),
    );
  }
}
