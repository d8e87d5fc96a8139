// What retrying in place and session notes rely on.

import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { systemClock } from '@holdfast/core';
import {
  fromSdk,
  hasCode,
  leaseServiceBus,
  noteSessionOf,
  NoteStore,
  type MessageContent,
} from '@holdfast/service-bus';

import { ensure, ensureEqual } from '../result';
import type { ScratchEntity } from '../scratch/entity';
import type { Scratch } from '../scratch/scratch';
import { deliveryOf, numbersOf, unlessOutOfDeliveries, type Check } from './check';

const NOTE = { sequenceNumber: '1', history: { attempt: 2 }, dueAt: 1, isRunning: true };
const NOTE_WITHIN_MS = 20_000;
const BEFORE_RENEWAL_MS = 1_500;
const QUIET_MS = 3_000;

/** A session of this check's own, with this many messages in it. */
async function sessionWith(
  queue: ScratchEntity,
  count: number,
): Promise<{ sessionId: string; sent: MessageContent[]; session: ServiceBusSessionReceiver }> {
  const sessionId = queue.run.nextId();
  const sent = queue.messages(count, { sessionId });
  await queue.send(sent);
  return { sessionId, sent, session: await queue.acceptSession(sessionId) };
}

/** Writes a note as a worker does, and has it removed at the end of the run. */
async function writeNote(
  { connection, run }: Scratch,
  queue: ScratchEntity,
  sessionId: string,
): Promise<NoteStore> {
  const store = new NoteStore(() => leaseServiceBus(connection), queue.path, systemClock);
  run.removeLater(`The state of the session "${noteSessionOf(sessionId)}"`, async () => {
    try {
      await queue.letGo();
      await store.write(sessionId, undefined, NOTE_WITHIN_MS);
      ensure(!(await store.read(sessionId, NOTE_WITHIN_MS)), 'It is still there.');
    } finally {
      await store.close();
    }
  });
  await store.write(sessionId, NOTE, NOTE_WITHIN_MS);
  return store;
}

const order: Check = {
  name: 'session-order',
  assumption: 'An abandoned message stays first in its session',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const { sent, session } = await sessionWith(queue, 3);
    await queue.settle(await queue.receiveOne(session), 'abandon');
    const again = await queue
      .receive(3, session)
      .catch((error: unknown) => unlessOutOfDeliveries(queue, error));
    ensureEqual('The order', numbersOf(again), numbersOf(sent));
  },
};

const lock: Check = {
  name: 'session-lock',
  assumption: 'A session has one holder, who can renew it',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const { sessionId, session } = await sessionWith(queue, 1);
    const firstEnd = Number(session.sessionLockedUntilUtc);
    const second = await queue.acceptSession(sessionId).catch((error: unknown) => {
      if (!hasCode(error, 'SessionCannotBeLocked')) throw error;
    });
    ensure(!second, 'A second receiver was given the session.');
    await scratch.run.sleep(BEFORE_RENEWAL_MS);
    ensure(
      Number(await session.renewSessionLock()) > firstEnd,
      'The lock ends no later after a renewal.',
    );
  },
};

const count: Check = {
  name: 'session-count',
  assumption: 'Closing a session uses no delivery',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const { sessionId, session } = await sessionWith(queue, 1);
    const first = await queue.receiveOne(session);
    await session.close();

    const next = await queue.acceptSession(sessionId);
    const afterClose = await queue.receiveOne(next);
    await queue.settle(afterClose, 'abandon');
    const afterAbandon = await queue
      .receiveOne(next)
      .catch((error: unknown) => unlessOutOfDeliveries(queue, error));
    const deliveries = [first, afterClose, afterAbandon];
    ensureEqual(
      'The counts at first, after a close and after an abandon',
      deliveries.map(deliveryOf),
      [1, 1, 2],
    );
    // A note knows its message by this number.
    const numbers = new Set(deliveries.map((message) => fromSdk(message).sequenceNumber));
    ensure(numbers.size === 1, 'Its sequence number changed from one delivery to the next.');
  },
};

const state: Check = {
  name: 'session-state',
  assumption: 'An empty session keeps a state until cleared',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const sessionId = scratch.run.nextId();
    const store = await writeNote(scratch, queue, sessionId);
    ensureEqual('The note', await store.read(sessionId, NOTE_WITHIN_MS), NOTE);
    await store.write(sessionId, undefined, NOTE_WITHIN_MS);
    const cleared = await (await queue.acceptSession(noteSessionOf(sessionId))).getSessionState();
    ensure(cleared == null, 'A state is left after it was cleared.');
  },
};

const idle: Check = {
  name: 'session-idle',
  assumption: 'A session with only a state is never offered',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const sessionId = scratch.run.nextId();
    await writeNote(scratch, queue, sessionId);
    const nextWithin = async (waitMs: number): Promise<string | undefined> => {
      const patience = new AbortController();
      const timer = systemClock.setTimer(() => patience.abort(), waitMs);
      try {
        return (await queue.acceptNextSession(patience.signal)).sessionId;
      } catch (error) {
        if (patience.signal.aborted || hasCode(error, 'ServiceTimeout')) return undefined;
        throw error;
      } finally {
        timer.cancel();
      }
    };

    // A session with a message shows that asking works, so that silence afterwards means something.
    await queue.send([queue.message({ sessionId })]);
    const offered = [await nextWithin(scratch.run.timeoutMs), await nextWithin(QUIET_MS)];
    await queue.peek();
    ensure(!offered.includes(noteSessionOf(sessionId)), "A note's session was offered.");
    ensure(offered[0] === sessionId, 'The session that has a message was not offered.');
  },
};

export const SESSION_CHECKS = [order, lock, count, state, idle];
