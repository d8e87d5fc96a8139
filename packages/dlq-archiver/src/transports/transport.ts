import type { LoggerOption, Runtime } from '@holdfast/core';
import type { BrokerMessage, MessageContent, Source } from '@holdfast/service-bus';

import type { Place } from '../dead-letter';

/** A dead letter that nobody else is given until it is completed or released. */
export interface LockedLetter {
  message: BrokerMessage;
  complete(): Promise<void>;
  release(): Promise<void>;
}

export interface DeadLetterQueue {
  readonly place: Place;
  /** The most that `receive` can give. */
  readonly maxBatch: number;
  /** Waits only briefly, so few or none does not mean that the queue is empty. */
  receive(count: number): Promise<LockedLetter[]>;
  /** What is in the queue, whoever holds it. */
  peek(): AsyncIterable<BrokerMessage>;
}

/** Where a replayed message is, if it has not succeeded. */
export interface CopyStatus {
  /** The same for one replayed message, wherever it is found. */
  id: string;
  /** `retrying` has spent an attempt, and `parked` has not. */
  state: 'waiting' | 'parked' | 'retrying' | 'dead-lettered';
  /** It has come back from a wait, and has had to wait again. */
  failedTwice?: boolean;
  /** When its wait ends. */
  dueAt?: number;
  cause?: string;
  /** As the handler's log has it. */
  messageId?: string;
  /** When its queue's time to live ends it. */
  expiresAt?: number;
}

/** Watches what enters a queue and its dead-letter queues from the time it is opened. */
export interface FailureWatcher {
  /** Those of these copies that are still in the queues: none once all have succeeded or been archived. */
  findCopies(copies: MessageContent[]): Promise<CopyStatus[]>;
  /** A bounded search for replayed messages that have failed. It may give one again. */
  recentFailures(): Promise<CopyStatus[]>;
  /** How many times running `findCopies` must miss a copy before it counts as gone. */
  looksToBeSure(): number;
}

/** The replayed messages that a queue and its dead-letter queues hold. */
export interface QueueSurvey {
  /** By replay key, or by the copy's id if a worker took it for an original. */
  copies: Map<string, CopyStatus>;
  /** Why a message that was not found may be there all the same. */
  doubt?: string;
}

export interface TransportContext {
  runtime: Runtime;
  logger?: LoggerOption;
}

/** What draining and replay need of Service Bus or of Storage Queues. */
export interface Transport {
  /** Without a port. */
  hostOf(queue: string): string | undefined;
  deadLetterQueues(source: Source): DeadLetterQueue[];
  send(queue: string, copy: MessageContent, dueAt?: number): Promise<void>;
  watchFailures(queue: string): Promise<FailureWatcher>;
  survey(queue: string, signal?: AbortSignal): Promise<QueueSurvey>;
  /** Rejects unless a copy under its message's first id is sure to get in. */
  checkKeepsIds(queue: string): Promise<void>;
  close(): Promise<void>;
}
