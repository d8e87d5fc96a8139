import { setTimeout as sleep } from 'node:timers/promises';

import { constant } from '@holdfast/backoff';
import { systemClock } from '@holdfast/core';
import { eventually } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

import { LookUps } from '../src/sessions/look-ups';
import { decodeNote, encodeNote, noteSessionOf } from '../src/sessions/note';
import format1 from './fixtures/session-note-1.json';
import { muchLater, soon, unavailable, useLocalBroker } from './rig';

let behindMs = 0;
const rig = useLocalBroker({ clock: { ...systemClock, now: () => Date.now() - behindMs } });

async function sendAged(ageMs: number, ...names: string[]) {
  rig.bus.createQueue('orders', { requiresSession: true });
  behindMs = ageMs;
  await rig.send(
    'orders',
    names.map((body) => ({ body, sessionId: body[0] })),
  );
  behindMs = 0;
}

const sessionWorker = (options) => rig.worker({ queueName: 'orders', sessions: true, ...options });

async function inSession(sessionId: string, work: (session) => unknown) {
  const session = await eventually(() => rig.client.acceptSession('orders', sessionId));
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}

const stateOf = (id: string) => inSession(id, (session) => session.getSessionState());
const setState = (id: string, state) => inSession(id, (session) => session.setSessionState(state));

test('a note of format 1 is found, and counted on from', async () => {
  await sendAged(60_000, 'A1');
  // Only the time is changed, as the fixture's is not the test's.
  await setState(format1.noteSessionId, { ...format1.state, dueAt: 0 });
  const attempts = [];
  await sessionWorker({ handler: (_name, { attempt }) => attempts.push(attempt) });

  await rig.emptied('orders');
  expect(attempts).toEqual([4]);
  expect(encodeNote(decodeNote(format1.state))).toEqual(format1.state);
});

test('a note keeps fields of a history that this release does not know', () => {
  const history = { attempt: 2, addedLater: [1] };
  expect(decodeNote({ ...format1.state, history }).history).toEqual(history);
});

test.each([
  null,
  'text',
  Buffer.from([0xff]),
  { ...format1.state, holdfastFormat: 2 },
  { ...format1.state, history: null },
  { ...format1.state, history: { attempt: 0 } },
  { ...format1.state, dueAt: 'soon' },
])('%j is no note', (state) => expect(decodeNote(state)).toBeUndefined());

test("another message's note is not used", async () => {
  await sendAged(60_000, 'A1');
  await setState(format1.noteSessionId, { ...format1.state, sequenceNumber: '7', isRunning: true });
  const attempts = [];
  await sessionWorker({ handler: (_name, { attempt }) => attempts.push(attempt) });

  await rig.emptied('orders');
  expect(attempts).toEqual([1]);
});

test('attempts and the rest of a wait survive a stop', async () => {
  await sendAged(60_000, 'A1');
  const runs = [];
  function handler(_name, { attempt }) {
    runs.push({ attempt, at: Date.now() });
    if (attempt === 1) throw unavailable();
  }
  const options = { retry: { backoff: constant({ delayMs: 1_500, jitter: 0 }) }, handler };
  const first = await sessionWorker(options);
  await eventually(() => expect(runs).toHaveLength(1));
  await first.stop();
  await sessionWorker(options);

  await rig.emptied('orders');
  expect(runs.map(({ attempt }) => attempt)).toEqual([1, 2]);
  expect(runs[1].at - runs[0].at).toBeGreaterThanOrEqual(1_490);
});

test('a handler that a stop cuts short is not taken for a crash', async () => {
  await sendAged(60_000, 'A1');
  const handler = jest
    .fn()
    .mockImplementationOnce((_name, { signal }) => sleep(60_000, 0, { signal }));
  const first = await sessionWorker({ retry: muchLater, handler });
  await eventually(() => expect(handler).toHaveBeenCalled());
  await first.stop();
  await sessionWorker({ retry: muchLater, handler });

  await rig.emptied('orders');
  expect(handler.mock.calls.map(([, { attempt }]) => attempt)).toEqual([1, 1]);
});

test("the user's state is left alone, and nothing stays of a finished message's note", async () => {
  await sendAged(60_000, 'A1', 'B1');
  await setState('A', { step: 2 });
  const worker = await sessionWorker({
    retry: { ...soon, parkInOutage: false },
    handler: (_name, { attempt }) => attempt > 2 || Promise.reject(unavailable()),
  });
  await rig.emptied('orders');
  await worker.stop();

  expect([await stateOf('A'), await stateOf('B')]).toEqual([{ step: 2 }, null]);
  // The SDK reads the text "null" as null too, so the wire is asked.
  const states = await inSession(noteSessionOf('A'), async (session) => {
    const management = session._context.getManagementClient('orders');
    const asked = jest.spyOn(management, '_makeManagementRequest');
    await session.getSessionState();
    return (await asked.mock.results[0].value).body;
  });
  expect(states).toEqual({ 'session-state': null });
});

test('a fresh message that succeeds touches no note, and one that cannot be reached stops nothing', async () => {
  await sendAged(0, 'A1', 'B1');
  for (const id of 'AB') await rig.client.acceptSession('orders', noteSessionOf(id));
  const troubles = () => rig.logs.lines.filter(({ msg }) => /retry state/.test(msg));
  let troublesAtFailure;
  await sessionWorker({
    concurrency: 1,
    retry: soon,
    handler(name, { attempt }) {
      if (name === 'A1' || attempt > 1) return;
      troublesAtFailure = troubles().length;
      throw unavailable();
    },
  });

  await rig.emptied('orders');
  expect([troublesAtFailure, troubles().length]).toEqual([0, 1]);
  expect(rig.bus.stats().completed).toBe(2);
});

test('only old messages are looked up, and needless look-ups are rationed', async () => {
  const clock = manualClock();
  const lookUps = new LookUps(clock);
  const taken = (ageMs: number) =>
    Array.from({ length: 100 }, () => lookUps.take(ageMs)).filter(Boolean).length;

  expect([taken(9_999), taken(10_000), taken(10_000)]).toEqual([0, 20, 0]);
  lookUps.giveBack();
  expect(taken(10_000)).toBe(1);
  await clock.advance(30_000);
  expect(taken(10_000)).toBe(3);
});
