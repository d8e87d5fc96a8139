// What settlement and locks rely on.

import { systemClock } from '@holdfast/core';
import { fromSdk, settle, type SdkMessage } from '@holdfast/service-bus';

import { ensure, ensureEqual } from '../result';
import { deliveryOf, numbersOf, sortedNumbersOf, unlessOutOfDeliveries, type Check } from './check';

const MIXED = 12;
const BEFORE_RENEWAL_MS = 2_000;
const LONGEST_LOCK_TO_OUTLAST_MS = 20_000;

/** By the broker's own times, so our clock plays no part. It is a little long if the message waited. */
function lockMsOf(message: SdkMessage): number {
  const { lockedUntil = NaN, enqueuedAt } = fromSdk(message);
  ensure(lockedUntil > enqueuedAt, 'A received message does not say when its lock ends.');
  return lockedUntil - enqueuedAt;
}

const settlement: Check = {
  name: 'settlement',
  assumption: 'Messages settled together keep their outcomes',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    await queue.send(queue.messages(MIXED));
    const received = await queue.receive(MIXED);
    const everyThird = (from: number): SdkMessage[] =>
      received.filter((_message, index) => index % 3 === from);
    const [abandoned, dead] = [everyThird(1), everyThird(2)];
    const reasonOf = (message: SdkMessage): string => `Reason${numbersOf([message])}`;
    await Promise.all(
      received.map((message) => {
        if (!dead.includes(message))
          return queue.settle(message, abandoned.includes(message) ? 'abandon' : 'complete');
        return settle(queue.receiver, message, {
          type: 'dead-letter',
          reason: reasonOf(message),
          description: 'A test.',
          attempts: 1,
        });
      }),
    );

    const back = await queue
      .receive(abandoned.length)
      .catch((error: unknown) => unlessOutOfDeliveries(queue, error));
    ensureEqual('The messages that came back', sortedNumbersOf(back), sortedNumbersOf(abandoned));
    await queue.peekUntil(back.length);
    const letters = await queue.deadLetters.peekUntil(dead.length);
    ensureEqual('The dead letters', sortedNumbersOf(letters), sortedNumbersOf(dead));
    for (const letter of letters)
      ensureEqual("A dead letter's reason", letter.deadLetterReason, reasonOf(letter));
  },
};

const deliveryCount: Check = {
  name: 'delivery-count',
  assumption: 'Deliveries count from 1, and abandoning adds 1',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const first = await queue.roundTrip();
    await queue.settle(first, 'abandon');
    const second = await queue
      .receiveOne()
      .catch((error: unknown) => unlessOutOfDeliveries(queue, error));
    ensureEqual('The counts of two deliveries', [first, second].map(deliveryOf), [1, 2]);
    // A copy's id is made of these two.
    const [before, after] = [first, second]
      .map(fromSdk)
      .map((one) => [one.sequenceNumber, one.enqueuedAt]);
    ensureEqual('Its sequence number and enqueue time', after, before);
  },
};

const lockRenewal: Check = {
  name: 'lock-renewal',
  assumption: 'A renewed lock lasts longer',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const message = await queue.roundTrip();
    const lockMs = lockMsOf(message);
    const firstEnd = Number(message.lockedUntilUtc);
    const lapsesBy = systemClock.monotonic() + lockMs;
    const renew = async (): Promise<number> => {
      await scratch.run.sleep(Math.min(BEFORE_RENEWAL_MS, lockMs / 3));
      return Number(await queue.receiver.renewMessageLock(message));
    };
    ensure((await renew()) > firstEnd, 'The lock ends no later after a renewal.');

    const isShort = lockMs <= LONGEST_LOCK_TO_OUTLAST_MS;
    while (isShort && systemClock.monotonic() <= lapsesBy) await renew();
    await queue.settle(message, 'complete');
    return isShort
      ? undefined
      : 'The lock was extended. Use a 15 s lock to also check that it outlasts its first expiry.';
  },
};

const lockToken: Check = {
  name: 'lock-token',
  assumption: 'A message can be settled after its link closes',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const link = queue.openReceiver();
    await queue.send([queue.message()]);
    const message = await queue.receiveOne(link);
    await link.close();
    await settle(queue.receiver, message, { type: 'complete' });
    await queue.peekUntil(0);
  },
};

export const LOCK_CHECKS = [settlement, deliveryCount, lockRenewal, lockToken];
