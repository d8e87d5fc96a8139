import type { Timer } from '@holdfast/core';

import type { Content } from '../amqp/content';
import { SortedSet } from './sorted-set';

export interface Lock {
  /** 32 hexadecimal digits. */
  readonly token: string;
  until: number;
  /** Absent in a session, whose one lock covers its messages. */
  timer?: Timer;
}

/** A message on its way into an entity. */
export interface Arrival {
  readonly content: Content;
  readonly timeToLiveMs: number;
  /** Azure goes on reporting a message as scheduled after it fell due. */
  readonly state: 'active' | 'scheduled';
  /** How often it has been forwarded. */
  readonly hops: number;
  readonly topicSequenceNumber?: number;
  readonly deadLetterSource?: string;
}

/** A message in one entity. */
export interface Message {
  content: Content;
  readonly arrival: Arrival;
  readonly sequenceNumber: number;
  readonly enqueuedAt: number;
  readonly timeToLiveMs: number;
  deliveryCount: number;
  deferred: boolean;
  lock: Lock | undefined;
  /** Ends its life or, while it is scheduled, its wait. */
  timer: Timer | undefined;
}

export function newMessage(
  arrival: Arrival,
  sequenceNumber: number,
  enqueuedAt: number,
  longestLifeMs: number,
): Message {
  return {
    content: arrival.content,
    arrival,
    sequenceNumber,
    enqueuedAt,
    timeToLiveMs: Math.min(arrival.timeToLiveMs, longestLifeMs),
    deliveryCount: 0,
    deferred: false,
    lock: undefined,
    timer: undefined,
  };
}

export const expiryOf = (message: Message): number => message.enqueuedAt + message.timeToLiveMs;

export const bySequence = (a: Message, b: Message): number => a.sequenceNumber - b.sequenceNumber;

/** Messages in the order of their sequence numbers. */
export class MessageSet extends SortedSet<Message> {
  constructor() {
    super(bySequence);
  }

  from(sequenceNumber: number, limit: number): Message[] {
    return this.slice((message) => message.sequenceNumber >= sequenceNumber, limit);
  }

  get(sequenceNumber: number): Message | undefined {
    const [message] = this.from(sequenceNumber, 1);
    return message?.sequenceNumber === sequenceNumber ? message : undefined;
  }
}
