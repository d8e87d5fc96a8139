import { backgroundClock, systemClock } from '@holdfast/core';

afterEach(() => jest.restoreAllMocks());

test.each([
  ['system', systemClock],
  ['background', backgroundClock],
])('the %s clock fires an overdue timer without giving Node a negative delay', async (_, clock) => {
  const nodeTimer = jest.spyOn(globalThis, 'setTimeout');
  await new Promise((fire) => clock.setTimer(fire, -1.5));
  expect(nodeTimer.mock.calls.map(([, delayMs]) => delayMs)).toEqual([0]);
});
