import { randomUUID } from 'node:crypto';

import { BrokerError } from '../errors';
import type { Settings } from '../options';
import { Lane, type Consumer } from './lane';
import { expiryOf, MessageSet, type Lock, type Message } from './message';
import { Sessions, type Session } from './sessions';
import type { Timeline } from './timeline';

/** The bytes held by a queue or topic, with all that hangs below it. */
export interface Usage {
  bytes: number;
}

/** Takes a message that a queue has given up, with the reason if the broker decided so. */
export type DeadLetterSink = (message: Message, reason?: string, description?: string) => void;

export interface QueueParts {
  path: string;
  settings: Settings;
  timeline: Timeline;
  usage: Usage;
  /** Absent in a dead-letter queue, where nothing expires or runs out of deliveries. */
  deadLetter?: DeadLetterSink;
}

/** Messages that can be received, with their locks and lifetimes: of a queue, subscription or dead-letter queue. */
export class Queue {
  readonly path: string;
  readonly settings: Settings;
  readonly timeline: Timeline;
  readonly messages = new MessageSet();
  readonly locked = new Map<string, Message>();
  readonly lane = new Lane((message, consumer) => this.handOut(message, consumer));
  readonly sessions?: Sessions;
  readonly deadLetter?: DeadLetterSink;
  private readonly usage: Usage;

  constructor({ path, settings, timeline, usage, deadLetter }: QueueParts) {
    this.path = path;
    this.settings = settings;
    this.timeline = timeline;
    this.usage = usage;
    this.deadLetter = deadLetter;
    if (settings.requiresSession && deadLetter) this.sessions = new Sessions(this);
  }

  add(message: Message): void {
    this.messages.add(message);
    this.sessionOf(message)?.messages.add(message);
    this.usage.bytes += message.content.size;
    if (this.deadLetter && message.timeToLiveMs < Infinity)
      message.timer = this.timeline.at(expiryOf(message), () => this.onLifeEnded(message));
    this.offer(message);
  }

  remove(message: Message): void {
    const session = this.sessionOf(message);
    this.unlock(message);
    message.timer?.cancel();
    this.messages.delete(message);
    this.usage.bytes -= message.content.size;
    if (!session) return;
    session.messages.delete(message);
    this.sessions!.review(session);
  }

  handOut(message: Message, consumer: Pick<Consumer, 'locks' | 'deliver'>): void {
    if (consumer.locks) this.lock(message);
    else this.remove(message);
    consumer.deliver(message);
  }

  lockedBy(token: string): Message {
    const message = this.locked.get(token);
    if (message && !this.sessionOf(message)?.isStranded) return message;
    throw new BrokerError(
      this.sessions ? 'SessionLockLost' : 'MessageLockLost',
      `The lock on this message of '${this.path}' was lost, or the message was settled already.`,
    );
  }

  renew(message: Message): number {
    const lock = message.lock!;
    lock.timer?.cancel();
    lock.until = this.timeline.now() + this.settings.lockDurationMs;
    lock.timer = this.timeline.at(lock.until, () => this.putBack(message, true));
    return lock.until;
  }

  /** Ends a lock and keeps the message, unless it has no time or no delivery left. */
  putBack(message: Message, deliveryFailed: boolean): void {
    this.unlock(message);
    // A dead letter's count stays as it is.
    if (deliveryFailed && this.deadLetter) message.deliveryCount++;
    if (message.deferred) return;

    const { maxDeliveryCount } = this.settings;
    if (!this.deadLetter) this.offer(message);
    else if (expiryOf(message) <= this.timeline.now()) this.expire(message);
    else if (message.deliveryCount < maxDeliveryCount) this.offer(message);
    else {
      this.remove(message);
      const description = `Message could not be consumed after ${maxDeliveryCount} delivery attempts.`;
      this.deadLetter(message, 'MaxDeliveryCountExceeded', description);
    }
  }

  rewrite(message: Message, content: Message['content']): void {
    this.usage.bytes += content.size - message.content.size;
    message.content = content;
  }

  expireLocks(): void {
    if (this.sessions) this.sessions.expireLocks();
    else for (const message of [...this.locked.values()]) this.putBack(message, true);
  }

  private sessionOf(message: Message): Session | undefined {
    return this.sessions?.named(message.content.sessionId!);
  }

  private offer(message: Message): void {
    const session = this.sessionOf(message);
    (session ?? this.lane).offer(message);
    if (session) this.sessions!.review(session);
  }

  private lock(message: Message): void {
    const session = this.sessionOf(message);
    const token = randomUUID().replaceAll('-', '');
    const lock: Lock = { token, until: session?.lockedUntil ?? 0, timer: undefined };
    message.lock = lock;
    this.locked.set(token, message);
    if (session) session.lockedMessages.add(message);
    else this.renew(message);
  }

  private unlock(message: Message): void {
    if (!message.lock) return;
    message.lock.timer?.cancel();
    this.locked.delete(message.lock.token);
    this.sessionOf(message)?.lockedMessages.delete(message);
    message.lock = undefined;
  }

  // A locked message may still be completed, and a deferred one is never purged.
  private onLifeEnded(message: Message): void {
    if (!message.lock && !message.deferred) this.expire(message);
  }

  // In a session, one expired message takes all those that wait with it.
  private expire(message: Message): void {
    const session = this.sessionOf(message);
    (session ?? this.lane).available.delete(message);
    const others = session?.available.slice() ?? [];
    for (const other of others) session!.available.delete(other);
    for (const expired of [message, ...others]) {
      this.remove(expired);
      if (this.settings.deadLetterOnExpiry)
        this.deadLetter!(
          expired,
          'TTLExpiredException',
          'The message expired and was dead lettered.',
        );
    }
  }
}
