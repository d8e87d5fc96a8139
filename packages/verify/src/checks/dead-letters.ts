// What the archive, the canary, the counts and the Functions scaler rely on.

import {
  deadLetter,
  fromSdk,
  peekPages,
  readCounters,
  readStamp,
  reschedule,
  settle,
  subscriptionAt,
} from '@holdfast/service-bus';

import { ensure, ensureEqual, NotTried, textOf } from '../result';
import { deliveryOf, numbersOf, sortedNumbersOf, type Check } from './check';
import { silent } from './silent';

const LONGEST_TEXT = 4_096;
// More than a partitioned queue has partitions.
const PEEKED = 20;

const deadLetterFields: Check = {
  name: 'dead-letter',
  assumption: 'A dead letter keeps its reason, text and body',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const sent = queue.message();
    const description = 'Déjà vu.'.repeat(LONGEST_TEXT / 8);
    const stamp = { attempts: 3, errorType: 'TestError' };
    const message = await queue.roundTrip(sent);
    await settle(queue.receiver, message, {
      type: 'dead-letter',
      reason: 'Verified',
      description,
      ...stamp,
    });

    const letter = await queue.deadLetters.receiveOne();
    const read = fromSdk(letter);
    const { attempts, errorType, deadLetteredAt } = readStamp(read);
    ensureEqual('Its reason', letter.deadLetterReason, 'Verified');
    ensure(
      letter.deadLetterErrorDescription === description,
      `Its description of ${LONGEST_TEXT} characters has changed.`,
    );
    ensureEqual('Its added properties', { attempts, errorType }, stamp);
    ensure(deadLetteredAt, 'The time that was added to it is missing.');
    ensure(
      read.messageId === sent.messageId && read.body.equals(sent.body),
      'Its id or body has changed.',
    );
  },
};

const peek: Check = {
  name: 'peek',
  assumption: 'Peeks show every message, and lock none',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const sent = queue.messages(PEEKED);
    // One by one, so that a partitioned queue spreads them.
    for (const message of sent) await queue.send([message]);
    const locked = await queue.receive(1);
    ensureEqual(
      'The messages shown',
      sortedNumbersOf(await queue.peekUntil(PEEKED)),
      numbersOf(sent),
    );

    const received = [...locked, ...(await queue.receive(PEEKED - 1))];
    ensure(
      received.every((message) => deliveryOf(message) === 1),
      'A peek counted as a delivery.',
    );
  },
};

const transferQueue: Check = {
  name: 'transfer-queue',
  assumption: 'The transfer dead-letter queue can be read',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const receiver = queue.openReceiver(`${queue.path}/$Transfer/$DeadLetterQueue`);
    try {
      await peekPages(receiver, { limit: 1 }).next();
      await queue.receiveFor(0, 1, receiver);
    } catch (error) {
      if (scratch.facts?.tier !== 'Basic') throw error;
      throw new NotTried('tier', `The Basic tier does not forward. ${textOf(error)}`);
    }
  },
};

const counts: Check = {
  name: 'counts',
  assumption: 'A due copy counts as active, and so wakes apps',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const { directory } = scratch.administration();
    const message = await queue.roundTrip();
    const dueAt = fromSdk(message).enqueuedAt + 2_000;
    await queue.send([queue.message()], [dueAt]);
    await deadLetter({ receiver: queue.receiver, message });

    const read = async (): Promise<object> => {
      const [info] = (await directory.at(queue.path)) ?? [];
      return { active: info?.active, deadLettered: info?.deadLettered };
    };
    const expected = { active: 1, deadLettered: 1 };
    const isRight = (seen: object): boolean => JSON.stringify(seen) === JSON.stringify(expected);
    ensureEqual("The broker's counts", await scratch.run.poll(read, isRight, 2_000), expected);
  },
};

const subscription: Check = {
  name: 'subscription',
  assumption: 'A subscription retries through a queue',
  async run(scratch) {
    const source = await scratch.entity('subscription');
    const retryQueue = await scratch.entity('queue');
    const failing = await source.roundTrip();
    await reschedule({
      receiver: source.receiver,
      sender: retryQueue.sender,
      message: failing,
      delayMs: 1_000,
      logger: silent,
    });
    const copy = fromSdk(await retryQueue.receiveOne());
    const { messageId, history } = readCounters(copy, source.path.toLowerCase());
    ensureEqual(
      "The copy's first id and attempt",
      [messageId, history.attempt],
      [failing.messageId, 2],
    );
    await source.peekUntil(0);

    const message = await source.roundTrip();
    await deadLetter({
      receiver: source.receiver,
      message,
      reason: 'Verified',
      ...subscriptionAt(source.path),
    });
    ensureEqual(
      "A dead letter's reason",
      (await source.deadLetters.receiveOne()).deadLetterReason,
      'Verified',
    );
  },
};

export const DEAD_LETTER_CHECKS = [deadLetterFields, peek, transferQueue, counts];
export const SUBSCRIPTION_CHECKS = [subscription];
