import { memoryLogger } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

import { Liveness } from '../src/worker/liveness';

const MINUTE = 60_000;

function watched() {
  const clock = manualClock();
  const handlers = { running: 0 };
  const { logger, lines } = memoryLogger();
  const liveness = new Liveness('orders', handlers, clock, logger);
  const start = () => liveness.handlerStarted(handlers.running++);
  const end = (successMs) => liveness.handlerEnded(successMs, handlers.running--);
  return { clock, liveness, start, end, said: () => lines.map(({ msg }) => msg) };
}

test.each([
  ['no run yet', undefined, 5 * MINUTE],
  ['quick runs', 100, MINUTE],
  ['slow runs', 3 * MINUTE, 30 * MINUTE],
])('after %s, handlers are taken to hang at the right time', async (_name, runMs, limitMs) => {
  const { clock, liveness, start, end, said } = watched();
  start();
  end(runMs);
  start();
  await clock.advance(limitMs - 6_000);
  expect(liveness.error).toBeUndefined();
  await clock.advance(12_000);
  expect(liveness.error).toMatchObject({ type: 'HandlersHung' });
  end();
  await clock.advance(6_000);
  expect(said()).toEqual(['Worker is failing', 'Worker is working again']);
});

test('one hung handler is no failure while others get done, however seldom', async () => {
  const { clock, start, end, said } = watched();
  start();
  for (let minute = 0; minute < 20; minute++) {
    start();
    end(100);
    await clock.advance(3 * MINUTE);
  }
  expect(said()).toEqual([]);
});

test('new messages that hang too do not end the failure', async () => {
  const { clock, start, said } = watched();
  for (let message = 0; message < 10; message++) {
    start();
    await clock.advance(2 * MINUTE);
  }
  expect(said()).toEqual(['Worker is failing']);
});

test('a refusal counts from the third in a row, and ends when nothing more is refused', async () => {
  const { clock, liveness } = watched();
  const refuse = () => liveness.refused('settling', new Error('Busy'));
  refuse();
  refuse();
  liveness.accepted('settling');
  refuse();
  refuse();
  expect(liveness.error).toBeUndefined();
  refuse();
  liveness.accepted('receiving from orders');
  expect(liveness.error).toMatchObject({ message: 'Busy' });
  await clock.advance(MINUTE + 6_000);
  expect(liveness.error).toBeUndefined();
});
