import type { Attempt, ErrorDescription, Logger } from '@holdfast/core';

import type { Action, History } from './decision/action';
import type { Failure } from './decision/failure';
import type { ReceivedMessage } from './handler/handler';
import type { Interruption } from './interruption';

/** One message from any transport, ready to be run through a handler. */
export interface Delivery extends Omit<Attempt, 'attempt'> {
  body: Buffer;
  /** What the default idempotency key hashes, where that may differ from `body`. */
  bodyForKey?(): Buffer;
  history: History;
  interruption: Interruption;
  /** Builds the handler's own copy of the message. */
  view(): ReceivedMessage;
  /** Set when the transport knows that the handler must not run. */
  refusal?: Failure & { type: 'expired' | 'wrong-retry-queue' | 'no-verdict' | 'not-started' };
  /** False where every delivery spends an attempt. */
  canPark?: boolean;
  /** How far the broker's clock, which the history follows, is ahead of ours. Default 0. */
  clockSkewMs?: number;
  /** How much longer the message can be held. Without it, there is no limit. */
  timeLeftMs?(): number;
  /** Takes the place of the `logger` option, for a transport that has a log per delivery. */
  logger?: Logger;
}

/** An action, with what led to it. */
export type Outcome = Action & {
  /** What the handler returned. */
  result?: unknown;
  failureKind?: string;
  error?: ErrorDescription;
  /** More about the error, which may quote the body: for the dead letter, never for a log. */
  detail?: string;
  durationMs?: number;
};

export function attemptOf(delivery: Delivery): Attempt {
  const { system, source, messageId, correlationId, deliveryCount, properties } = delivery;
  return {
    system,
    source,
    messageId,
    correlationId,
    attempt: delivery.history.attempt,
    deliveryCount,
    properties,
  };
}

/** The outcome of a delivery whose next try could not be arranged. */
export function givenBack({ interruption }: Delivery, intended?: Outcome): Outcome {
  const { failureKind, error, durationMs } = intended ?? {};
  return {
    action: interruption.reason === 'lock-lost' ? 'release' : 'abandon',
    failureKind,
    error,
    durationMs,
  };
}
