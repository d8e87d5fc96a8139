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
// Another worker may accept a session next, and its delay is then never taken from here.
const MAX_CRASH_DELAYS = 100_000;

/**
 * Accepts sessions, in one loop for each handler slot, and in more while handlers are quick.
 * A session that must wait for a retry frees its loop.
 */
export class SessionConsumer implements Consumer {
  /**
   * Sessions whose next message may be what kills the process. A crash uses a delivery of every
   * message that is held, so such a session is handed back, and spends its delay holding none.
   */
  private readonly crashDelays = new BoundedMap<string, number>(MAX_CRASH_DELAYS);
  private readonly processor: SessionProcessor;
  /** How many loops are waiting for the broker to offer a session. */
  private asking = 0;
  /** How many loops have a session. */
  private serving = 0;
  /** Whether a loop is about to look again. */
  private isResting = false;
  /** Wakes the loops that are not needed. */
  private readonly sleepers: (() => void)[] = [];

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
    const { context } = this;
    const { client } = this.connection;
    const { entity } = this.route;
    // Asking for the next session would wait for one. An unused name is answered at once.
    await opening(entity, async () => {
      const name = `holdfast-${crypto.randomUUID()}`;
      const unused = await client.acceptSession(entity, name, { ...receiverOptions });
      await unused.close();
    });
    const loops =
      context.concurrency + Math.min(context.concurrency * MAX_AHEAD_PER_SLOT, MAX_AHEAD);
    void context.keepReceiving(entity, () => this.serveNext(), loops);
  }

  /** How many more loops may ask for a session. */
  private get room(): number {
    const { concurrency, prefetch, demand, allowance } = this.context;
    // None while a breaker pauses the worker, or messages already wait for a slot.
    const ahead = demand <= concurrency && allowance > concurrency ? prefetch.ahead : 0;
    return concurrency + ahead - this.asking - this.serving;
  }

  private async serveNext(): Promise<unknown> {
    if (this.room <= 0) return this.sleep();
    const { allowance, inFlight, concurrency } = this.context;
    const hasRoom = allowance > 0 && inFlight.size < concurrency + MAX_WAITING_SESSIONS;
    const receiver = hasRoom && (await this.acceptNext());
    // Each wait opens a link, so on a quiet queue one loop asks for all.
    if (!receiver) return this.asking > 0 || this.isResting ? this.sleep() : this.rest();

    this.context.noteReceiving(this.route.entity);
    const isAhead = this.serving++ >= concurrency;
    this.wake();
    await this.serve(receiver, isAhead);
    this.serving--;
    return undefined;
  }

  private async rest(): Promise<void> {
    this.isResting = true;
    await this.context.rest(LOOK_AGAIN_MS);
    this.isResting = false;
  }

  private sleep(): Promise<void> {
    return new Promise((wake) => this.sleepers.push(wake));
  }

  private readonly wake = (): void => {
    if (this.sleepers.length > 0) for (const wake of this.sleepers.splice(0, this.room)) wake();
  };

  /** Gives nothing if no session is free. */
  private async acceptNext(): Promise<ServiceBusSessionReceiver | undefined> {
    // The SDK cannot abort the wait itself. The signal keeps it from reopening a closed connection.
    const options = { ...receiverOptions, abortSignal: this.context.stopping };
    this.asking++;
    try {
      return await this.connection.client.acceptNextSession(this.route.entity, options);
    } catch (error) {
      if (hasCode(error, 'SessionCannotBeLocked', 'ServiceTimeout')) return undefined;
      throw error;
    } finally {
      this.asking--;
    }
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
        const session = { receiver, lease, lock: held, isAhead, onHandled: this.wake, onIdle };
        return new HeldSession(session, context, route, crashDelays, processor).run();
      }),
    );
  }
}
