import { getEventListeners } from 'node:events';

import { neverAborted, onAbort, sleep } from '@holdfast/core';

const listenersOn = (signal) => getEventListeners(signal, 'abort').length;

test('watchers share one listener, which goes with the last of them', () => {
  const { signal } = new AbortController();
  const subscriptions = Array.from({ length: 50 }, () => onAbort(signal, () => {}));
  expect(listenersOn(signal)).toBe(1);
  for (const subscription of subscriptions) subscription.dispose();
  expect(listenersOn(signal)).toBe(0);
});

test('an abort reaches the watchers that are left', () => {
  const controller = new AbortController();
  const [gone, left] = [jest.fn(), jest.fn()];
  onAbort(controller.signal, gone).dispose();
  onAbort(controller.signal, left);
  controller.abort();
  expect([gone.mock.calls.length, left.mock.calls.length]).toEqual([0, 1]);
});

test('an abort ends every sleep on its signal, however long', async () => {
  const controller = new AbortController();
  const sleeps = [2 ** 31, 60_000].map((ms) => sleep(ms, controller.signal).catch((why) => why));
  await sleep(5);
  controller.abort('stop');
  expect(await Promise.all(sleeps)).toEqual(['stop', 'stop']);
  expect(listenersOn(controller.signal)).toBe(0);
});

test('the signal that never aborts is a real one, and keeps no listeners', () => {
  const controller = new AbortController();
  const combined = AbortSignal.any([neverAborted(), controller.signal]);
  neverAborted().addEventListener('abort', () => {});
  controller.abort();
  expect([combined.aborted, neverAborted().aborted]).toEqual([true, false]);
  expect(listenersOn(neverAborted())).toBe(0);
});
