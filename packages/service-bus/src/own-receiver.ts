import { classify } from '@holdfast/classification';
import {
  checkOptions,
  describeError,
  HoldfastError,
  is,
  OptionError,
  waitUnless,
  type Logger,
} from '@holdfast/core';
import {
  decide,
  Interruption,
  recoverySettings,
  type DeadLetterReason,
  type Failure,
  type Outcome,
  type RetryOptions,
} from '@holdfast/recovery';

import { clockSkewMs } from './clock-skew';
import { fromSdk, type SdkMessage } from './codec/sdk';
import { toDelivery, type BusDelivery } from './delivery';
import { Outbox, type Sender } from './copies/outbox';
import { Rescheduler } from './copies/rescheduler';
import { fetchWireBytes, isLockedMessage } from './sdk/wire-bytes';
import { deadLetterSettlement, settle, settlementFor, type Settler } from './settlement';
import { sourceOf, subscriptionAt } from './source';

// The SDK's objects are typed by shape: its CommonJS and ESM classes are not assignable to each other.
type Method = (...args: never[]) => unknown;

interface OwnReceiverOptions {
  /** The peek-lock receiver that `message` came from. */
  receiver: { entityPath: string; completeMessage: Method };
  message: { body: unknown; lockToken?: string };
  /** What went wrong. Its type and text go on a dead letter, and its Retry-After is honoured. */
  error?: unknown;
  /** For a receiver on a retry queue: the subscription that the queue serves. */
  topicName?: string;
  subscriptionName?: string;
}

/** What `reschedule` takes. */
export interface RescheduleOptions extends OwnReceiverOptions {
  /** A sender on the same queue, or on a subscription's retry queue. */
  sender: { entityPath: string; sendMessages: Method };
  /** Takes the place of the backoff's delay. */
  delayMs?: number;
  retry?: RetryOptions;
  /** Default true. */
  preserveExpiry?: boolean;
  logger?: Logger;
}

/** What `deadLetter` takes. */
export interface DeadLetterOptions extends OwnReceiverOptions {
  /** Default `'PermanentError'`. */
  reason?: string;
}

/** What `reschedule` did. `attempt` is the one that the copy will be. */
export type RescheduleResult =
  | { action: 'reschedule'; delayMs: number; attempt: number }
  | { action: 'dead-letter'; reason: DeadLetterReason };

const ownReceiverRules = {
  receiver: is.required(is.withMethods('a ServiceBusReceiver', 'completeMessage')),
  message: is.required(is.rule('a message received in peek-lock mode', isLockedMessage)),
  error: is.rule('anything', () => true),
  topicName: is.text,
  subscriptionName: is.text,
};

function deliveryOf(
  owner: string,
  options: OwnReceiverOptions & Partial<RescheduleOptions>,
): BusDelivery {
  const { receiver, sender, preserveExpiry } = options;
  const entity = receiver.entityPath;
  const { topicName, subscriptionName } = subscriptionAt(entity) ?? options;
  const isQueue = !topicName && !subscriptionName;
  if (isQueue && sender && sender.entityPath.toLowerCase() !== entity.toLowerCase()) {
    throw new OptionError(
      `${owner}: sender must be on "${entity}", where the message came from, but is on "${sender.entityPath}".`,
    );
  }
  const source = sourceOf(
    owner,
    isQueue
      ? { queueName: entity }
      : { topicName, subscriptionName, retryQueue: sender?.entityPath },
  );
  const message = fromSdk(options.message as SdkMessage);
  const route = { source, entity, preserveExpiry };
  return toDelivery(message, route, new Interruption(), clockSkewMs(message));
}

const reschedulers = new WeakMap<object, Rescheduler>();

function reschedulerFor({ sender }: RescheduleOptions): Rescheduler {
  const rescheduler =
    reschedulers.get(sender) ?? new Rescheduler(new Outbox(sender as unknown as Sender));
  reschedulers.set(sender, rescheduler);
  return rescheduler;
}

function decideRetry(options: RescheduleOptions, delivery: BusDelivery): Outcome {
  const { error, delayMs, retry } = options;
  const policy = recoverySettings('reschedule', retry);
  if (delayMs !== undefined) policy.backoff = { delayMs: () => delayMs };
  // The caller has chosen to retry, so the classifier is asked only for the server's Retry-After.
  const failure: Failure = { type: 'error', verdict: { ...classify(error), kind: 'transient' } };
  const now = Date.now() + delivery.clockSkewMs;
  const action = decide({ failure, history: delivery.history, policy, now, draw: Math.random() });
  return { ...action, error: error === undefined ? undefined : describeError(error) };
}

/**
 * For your own receiver: sends a scheduled copy, then completes the original. When no attempt or
 * time is left, or the broker will take no copy of it, it dead-letters the original instead.
 */
export async function reschedule(options: RescheduleOptions): Promise<RescheduleResult> {
  checkOptions('reschedule', options, {
    ...ownReceiverRules,
    sender: is.required(is.withMethods('a ServiceBusSender', 'sendMessages', 'createMessageBatch')),
    delayMs: is.number(0),
    retry: is.object,
    preserveExpiry: is.boolean,
    logger: is.logger,
  });
  if ('sessionId' in options.receiver) {
    throw new OptionError(
      "reschedule: a copy would break its session's order. Retry in place, or use startWorker with sessions: true.",
    );
  }
  const message = options.message as SdkMessage;
  await fetchWireBytes(options.receiver, message);
  const delivery = { ...deliveryOf('reschedule', options), logger: options.logger };
  const waitWithinLock = async (delayMs: number): Promise<boolean> =>
    Date.now() + delayMs < Number(message.lockedUntilUtc) &&
    waitUnless(delivery.interruption.signal, delayMs);

  const outcome = await reschedulerFor(options).sendCopy(
    delivery,
    decideRetry(options, delivery),
    waitWithinLock,
  );
  await settle(
    options.receiver as unknown as Settler,
    message,
    settlementFor(outcome, delivery.history.attempt),
  );
  if (outcome.action === 'dead-letter') return { action: 'dead-letter', reason: outcome.reason };
  if (outcome.action === 'reschedule')
    return { action: 'reschedule', delayMs: outcome.delayMs, attempt: outcome.next.attempt };
  throw new HoldfastError(
    `No copy of message "${delivery.messageId}" could be sent to "${options.sender.entityPath}" within its lock, so it was abandoned. The log names the cause.`,
  );
}

/** For your own receiver: dead-letters a message with its reason, and the error's type and masked text. */
export async function deadLetter(options: DeadLetterOptions): Promise<void> {
  checkOptions('deadLetter', options, { ...ownReceiverRules, reason: is.text });
  const { receiver, message, error, reason = 'PermanentError' } = options;
  const { attempt } = deliveryOf('deadLetter', options).history;
  const settlement = deadLetterSettlement(
    reason,
    { error: error === undefined ? undefined : describeError(error) },
    attempt,
  );
  await settle(receiver as unknown as Settler, message as SdkMessage, settlement);
}
