// What a transport supplies: how it holds a message, how the next try comes about, and how it settles.
import type { Attempt, ErrorDescription, LoggerOption } from '@holdfast/core';

import type { DeclaredBody } from './body/read';
import type { Action, DeadLetterReason, History, TryLater } from './decision/action';
import type { Refusal } from './decision/failure';
import type { ReceivedMessage } from './handler/handler';
import type { Lease } from './lease/lease';

/** One message, held by a transport. */
export interface Received<Kind extends Delivery = Delivery> {
  readonly delivery: Kind;
  readonly lease: Lease;
  readonly redelivery: Redelivery<Kind>;
  /** Without it, the handler starts at once. */
  readonly slots?: HandlerSlots;
  /** Takes the place of the `logger` option, for a transport that has a log per invocation. */
  readonly logger?: LoggerOption;
  /** The user's own code received it and ran it, so it cannot be run again in place. */
  readonly isCallersOwn?: true;
  settle(settlement: Settlement): Promise<void>;
  /**
   * Gives back a message whose handler never started, so that this does not count against it.
   * With it, a message that waits long for a slot is left to other workers.
   */
  readonly passOn?: () => Promise<void>;
  /** Whether a failure to settle means that the broker already has the message back. */
  isLockLost(error: unknown): boolean;
}

/** What an edited message keeps of its earlier versions, so that their finished steps do not run again. */
export interface BeforeEdit {
  /** The original's default idempotency key. */
  key: string;
  /** The ids of their steps, if the handler has its own `idempotencyKey`. */
  stepsIds: string[];
}

/** What a message says of itself, the same on every transport. */
export interface Delivery extends Readonly<Omit<Attempt, 'attempt'>>, DeclaredBody {
  /** What the default idempotency key hashes, where that may differ from `body`. */
  readonly bodyForKey?: () => Buffer;
  readonly beforeEdit?: BeforeEdit;
  readonly history: History;
  /** How far the broker's clock, which the history follows, is ahead of ours. */
  readonly clockSkewMs: number;
  /** Builds the handler's own copy of the message. */
  readonly view: () => ReceivedMessage;
  /** Why the handler must not run. Asked when the message's turn comes, as it may expire before. */
  readonly refusal?: (brokerNow: number) => Refusal | undefined;
}

/** Bounds how many handlers run at once. A slot covers the handler alone. */
export interface HandlerSlots {
  /** Gives `undefined`, without calling `work`, if no slot will come, or with `mayPassOn` none soon. */
  run(
    work: () => Promise<Outcome | undefined>,
    delivery: Delivery,
    mayPassOn: boolean,
  ): Promise<Outcome | undefined>;
}

/** How the next try comes about. */
export interface Redelivery<Kind extends Delivery = Delivery> {
  arrange(later: TryLater, received: Received<Kind>): Promise<Arrangement>;
}

export type Arrangement =
  // A copy is on its way, so the original is to be completed.
  | { result: 'copied' }
  // The message itself returns after `delayMs`, and needs no settling.
  | { result: 'hidden'; delayMs: number }
  // We keep the message. `untilDue` says false if it had to be given up first.
  | { result: 'in-place'; untilDue(): Promise<boolean> }
  | { result: 'not-arranged' }
  | { result: 'impossible'; reason: DeadLetterReason; detail?: string };

export interface DeadLetterSettlement {
  type: 'dead-letter';
  reason: string;
  description: string;
  errorType?: string;
  attempts: number;
  /** Finds the message's steps in an inbox. Absent if its default idempotency key does. */
  stepsId?: string;
}

/** `release` is for a lost lock: the broker already has the message back. */
export type Settlement = { type: 'complete' | 'abandon' | 'release' } | DeadLetterSettlement;

/** An action, with what led to it. */
export type Outcome = Action & {
  /** What the handler returned. */
  result?: unknown;
  failureKind?: string;
  /** What the handler threw. It may hold secrets, so only `error` is logged or stored. */
  thrown?: unknown;
  error?: ErrorDescription;
  /** More about the error, which may quote the body: for the dead letter, never for a log. */
  detail?: string;
  /** Absent if the handler was never asked. */
  durationMs?: number;
  /** The message is still ours, and has waited out its delay. */
  isDueInPlace?: true;
  /** What the transport threw, if the message could not be settled. */
  settlementError?: unknown;
};

export const isGivenBack = ({ action }: Outcome): boolean =>
  action === 'abandon' || action === 'release';
