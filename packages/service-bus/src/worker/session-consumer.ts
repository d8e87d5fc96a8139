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
// Another worker may accept a session next, and its delay is then never taken from here.
const MAX_CRASH_DELAYS = 100_000;

/** Accepts sessions, in one loop for each handler slot. A session that must wait frees its loop. */
export class SessionConsumer implements Consumer {
  /**
   * Sessions whose next message may be what kills the process. A crash uses a delivery of every
   * message that is held, so such a session is handed back, and spends its delay holding none.
   */
  private readonly crashDelays = new BoundedMap<string, number>(MAX_CRASH_DELAYS);
  private readonly processor: SessionProcessor;
  /** How many loops are waiting for the broker to offer a session. */
  private asking = 0;
  /** Wakes the loops that have left the asking to another. */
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
    void context.keepReceiving(entity, () => this.serveNext(), context.concurrency);
  }

  private async serveNext(): Promise<unknown> {
    const { allowance, inFlight, concurrency } = this.context;
    const hasRoom = allowance > 0 && inFlight.size < concurrency + MAX_WAITING_SESSIONS;
    const receiver = hasRoom && (await this.acceptNext());
    if (receiver) {
      this.context.noteReceiving(this.route.entity);
      for (const wake of this.sleepers.splice(0)) wake();
      return this.serve(receiver);
    }
    // Each wait opens a link, so on a quiet queue one loop asks for all.
    if (this.asking > 0) return new Promise<void>((wake) => this.sleepers.push(wake));
    return this.context.rest(LOOK_AGAIN_MS);
  }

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
  private serve(receiver: ServiceBusSessionReceiver): Promise<void> {
    const { context, route, crashDelays, processor } = this;
    const lock = {
      lockedUntil: receiver.sessionLockedUntilUtc.getTime(),
      renew: () => receiver.renewSessionLock(),
      isLost: isLockLost,
    };
    return new Promise((onIdle) =>
      context.hold(lock, (lease, held) => {
        const session = { receiver, lease, lock: held, onIdle };
        return new HeldSession(session, context, route, crashDelays, processor).run();
      }),
    );
  }
}
