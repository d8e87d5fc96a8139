import { classify, declaredReasonOf, isRateLimited, isRetryLater } from '@holdfast/classification';
import {
  checkOptions,
  describeError,
  HoldfastError,
  is,
  log,
  OptionError,
  systemRuntime,
  waitUnless,
  withMessage,
  type LoggerOption,
} from '@holdfast/core';
import {
  carryOut,
  behindBacklog,
  deadLetterReasonOf,
  decide,
  isTryLater,
  Lease,
  lockLeftMs,
  logFields,
  recoverySettings,
  settingsFor,
  type Action,
  type DeadLetterReason,
  type Failure,
  type Outcome,
  type Redelivery,
  type RetryOptions,
} from '@holdfast/recovery';

import { clockSkewMs } from './clock-skew';
import { fromSdk, type SdkMessage } from './codec/sdk';
import { Outbox, type Sender } from './copies/outbox';
import { Rescheduler } from './copies/rescheduler';
import { toDelivery, type BusDelivery } from './delivery';
import { isLockLost } from './errors';
import { fetchWireBytes, isLockedMessage } from './sdk/wire-bytes';
import { settle, type Settler } from './settlement';
import { sourceOf, subscriptionAt } from './source';

const { clock, random } = systemRuntime;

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
  logger?: LoggerOption;
}

/** What `deadLetter` takes. */
export interface DeadLetterOptions extends OwnReceiverOptions {
  /** Default: that of a `PermanentError`, or `'PermanentError'`. An error whose outcome is unknown always gives `'OutcomeUnknown'`. */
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
  return toDelivery(message, route, clockSkewMs(message, clock.now()));
}

const reschedulers = new WeakMap<object, Rescheduler>();

function reschedulerFor({ sender }: RescheduleOptions): Rescheduler {
  const rescheduler =
    reschedulers.get(sender) ??
    new Rescheduler(new Outbox(sender as unknown as Sender), systemRuntime);
  reschedulers.set(sender, rescheduler);
  return rescheduler;
}

function failureToRetry(error: unknown, delayMs: number | undefined): Failure {
  const verdict = classify(error);
  const { retryAfterMs = 0 } = verdict;
  if (isRateLimited(verdict) && delayMs === undefined)
    return behindBacklog({ type: 'rate-limited', retryAfterMs }, error, clock.now());
  if (isRetryLater(verdict) || isRateLimited(verdict))
    return { type: 'retry-later', afterMs: delayMs ?? retryAfterMs };
  // The caller has chosen to retry, and only a call that must not be repeated overrules that.
  const kind = deadLetterReasonOf(verdict) === 'OutcomeUnknown' ? 'permanent' : 'transient';
  return { type: 'error', verdict: { ...verdict, kind } };
}

function decideRetry(options: RescheduleOptions, delivery: BusDelivery): Action {
  const { error, delayMs, retry, logger } = options;
  const settings = settingsFor(recoverySettings('reschedule', retry), error, (fields, line) =>
    log(logger, 'error', { ...logFields(delivery), ...fields }, line),
  );
  if (delayMs !== undefined) settings.backoff = { delayMs: () => delayMs };
  const failure = failureToRetry(error, delayMs);
  const now = clock.now() + delivery.clockSkewMs;
  return decide({ failure, history: delivery.history, settings, now, draw: random() });
}

const noRedelivery: Redelivery = {
  arrange: async () => ({ result: 'not-arranged' }),
};

/** The path of every message, from after its decision. It rejects if the message cannot be settled. */
async function finish(
  options: OwnReceiverOptions & { logger?: LoggerOption },
  delivery: BusDelivery,
  decided: Outcome,
  redelivery: Redelivery<BusDelivery> = noRedelivery,
): Promise<Outcome> {
  const { error, logger } = options;
  const message = options.message as SdkMessage;
  // Read each time, since the user's receiver may be renewing it.
  const timeLeftMs = (): number =>
    lockLeftMs(Number(message.lockedUntilUtc), delivery.clockSkewMs, clock);
  const wait = async (delayMs: number): Promise<boolean> =>
    delayMs < timeLeftMs() && waitUnless(lease.signal, delayMs, clock);
  const lease: Lease = new Lease({ timeLeftMs, wait }, clock);

  const outcome = await carryOut(
    {
      delivery,
      lease,
      redelivery,
      logger,
      isCallersOwn: true,
      settle: (settlement) => settle(options.receiver as unknown as Settler, message, settlement),
      isLockLost,
    },
    { ...decided, error: error === undefined ? undefined : describeError(error) },
  );
  if (outcome.settlementError) throw withMessage(outcome.settlementError);
  return outcome;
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
  await fetchWireBytes(options.receiver, options.message as SdkMessage);
  const delivery = deliveryOf('reschedule', options);
  const decided = decideRetry(options, delivery);
  const outcome = await finish(options, delivery, decided, reschedulerFor(options));
  if (outcome.action === 'dead-letter')
    return { action: 'dead-letter', reason: outcome.reason as DeadLetterReason };
  if (isTryLater(outcome))
    return { action: 'reschedule', delayMs: outcome.delayMs, attempt: outcome.next.attempt };
  throw new HoldfastError(
    `No copy of message "${delivery.messageId}" could be sent to "${options.sender.entityPath}" within its lock, so it was abandoned. The log names the cause.`,
  );
}

/** For your own receiver: dead-letters a message with its reason, and the error's type and masked text. */
export async function deadLetter(options: DeadLetterOptions): Promise<void> {
  checkOptions('deadLetter', options, { ...ownReceiverRules, reason: is.text });
  const derived = deadLetterReasonOf(classify(options.error), declaredReasonOf(options.error));
  // Replay knows by this reason that a call must not be repeated, so no other may take its place.
  const [reason = derived, detail] =
    derived === 'OutcomeUnknown' ? [derived, options.reason] : [options.reason];
  const decided = { action: 'dead-letter', reason, detail } as const;
  await finish(options, deliveryOf('deadLetter', options), decided);
}
