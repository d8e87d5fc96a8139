import type { Timer } from '@holdfast/core';

import { BrokerError } from '../errors';
import type { Settings } from '../options';
import { Lane, type Consumer } from './lane';
import { MessageSet, type Message } from './message';
import { SortedSet } from './sorted-set';
import type { Timeline } from './timeline';

/** What sessions need of their queue. */
interface SessionQueue {
  readonly path: string;
  readonly settings: Settings;
  readonly timeline: Timeline;
  handOut(message: Message, consumer: Consumer): void;
  putBack(message: Message, deliveryFailed: boolean): void;
}

export class Session extends Lane {
  readonly messages = new MessageSet();
  readonly lockedMessages = new Set<Message>();
  state: Buffer | null = null;
  holder?: Consumer;
  /** Its holder's connection was lost. The lock is left to lapse, and is of no use to anyone. */
  isStranded = false;
  lockedUntil = 0;
  lockTimer?: Timer;
  /** Its place in line while it is free and has messages. */
  turn?: number;

  constructor(
    readonly id: string,
    queue: SessionQueue,
  ) {
    super((message, consumer) => queue.handOut(message, consumer));
  }
}

/** The sessions of one entity: who holds which, and which is next. */
export class Sessions {
  private readonly byId = new Map<string, Session>();
  private readonly held = new Set<Session>();
  private readonly free = new SortedSet<Session>((a, b) => a.turn! - b.turn!);
  private readonly waiting = new Map<Consumer, (session: Session) => void>();
  private turns = 0;

  constructor(private readonly queue: SessionQueue) {}

  find(id: string): Session | undefined {
    return this.byId.get(id);
  }

  named(id: string): Session {
    let session = this.byId.get(id);
    if (!session) this.byId.set(id, (session = new Session(id, this.queue)));
    return session;
  }

  heldBy(consumerName: string | undefined, id: string): Session {
    const session = this.byId.get(id);
    const isHolder = session?.holder && session.holder.name === consumerName;
    if (isHolder && !session.isStranded) return session;
    throw this.lockLost(id);
  }

  accept(id: string, consumer: Consumer): Session {
    const session = this.named(id);
    if (session.holder) {
      throw new BrokerError(
        'SessionCannotBeLocked',
        `The session '${id}' of '${this.queue.path}' is locked by another receiver.`,
      );
    }
    session.holder = consumer;
    session.isStranded = false;
    this.held.add(session);
    this.renew(session);
    this.review(session);
    return session;
  }

  /** Calls back once a session with messages is free, which may be at once. */
  acceptNext(consumer: Consumer, accepted: (session: Session) => void): void {
    const session = this.free.first();
    if (session) accepted(this.accept(session.id, consumer));
    else this.waiting.set(consumer, accepted);
  }

  stopWaiting(consumer: Consumer): void {
    this.waiting.delete(consumer);
  }

  renew(session: Session): number {
    const { timeline, settings } = this.queue;
    session.lockTimer?.cancel();
    session.lockedUntil = timeline.now() + settings.lockDurationMs;
    session.lockTimer = timeline.at(session.lockedUntil, () => this.unlock(session, true));
    return session.lockedUntil;
  }

  /** A lock that lapses counts as a failed delivery of its messages; one handed back does not. */
  unlock(session: Session, lapsed: boolean): void {
    const holder = session.holder!;
    session.leave(holder);
    session.lockTimer?.cancel();
    for (const message of [...session.lockedMessages]) this.queue.putBack(message, lapsed);
    session.holder = undefined;
    this.held.delete(session);
    if (lapsed) holder.evict(this.lockLost(session.id));
    this.review(session);
  }

  expireLocks(): void {
    for (const session of [...this.held]) this.unlock(session, true);
  }

  /** Puts a session that has changed in or out of line, and forgets one with nothing to keep. */
  review(session: Session): void {
    const isFree = !session.holder && session.available.size > 0;
    if (isFree && session.turn === undefined) this.enterLine(session);
    else if (!isFree && session.turn !== undefined) {
      this.free.delete(session);
      session.turn = undefined;
    }
    if (!session.holder && session.messages.size === 0 && !session.state)
      this.byId.delete(session.id);
  }

  private enterLine(session: Session): void {
    const [waiter] = this.waiting;
    if (waiter) {
      const [consumer, accepted] = waiter;
      this.waiting.delete(consumer);
      accepted(this.accept(session.id, consumer));
    } else {
      session.turn = this.turns++;
      this.free.add(session);
    }
  }

  private lockLost(id: string): BrokerError {
    return new BrokerError(
      'SessionLockLost',
      `The lock on session '${id}' of '${this.queue.path}' was lost. Accept the session again.`,
    );
  }
}
