import { memoryLogger } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';
import { WorkerContext } from '@holdfast/recovery';

import { receivedOf } from './fake-transport';

const refuse = () => Promise.reject(new Error('Refused'));

function worker() {
  const clock = manualClock();
  const { logger, lines } = memoryLogger();
  const options = { handler: refuse, logger };
  const context = new WorkerContext('test', 'orders', options, { clock, random: () => 0.5 });
  const failings = () => lines.filter(({ msg }) => msg === 'Worker is failing').length;
  return { clock, context, failings };
}

test('one refused entity is failing, though another delivers', async () => {
  const { clock, context, failings } = worker();
  void context.keepReceiving('subscription', () => context.rest(100));
  void context.keepReceiving('retry-queue', refuse);
  await clock.advance(20_000);
  expect([context.status.state, failings()]).toEqual(['failing', 1]);
});

test('receives that each take minutes to fail are failing, until one is accepted', async () => {
  const { clock, context, failings } = worker();
  let answer = refuse;
  void context.keepReceiving('orders', () => context.rest(90_000).then(() => answer()));
  await clock.advance(600_000);
  expect([context.status.state, failings()]).toEqual(['failing', 1]);
  answer = () => {};
  await clock.advance(110_000);
  expect(context.status.state).toBe('running');
});

test('one dropped connection is not failing', async () => {
  const { clock, context, failings } = worker();
  let failuresLeft = 1;
  void context.keepReceiving('orders', () => (failuresLeft-- > 0 ? refuse() : context.rest(1e4)));
  await clock.advance(20_000);
  expect(failings()).toBe(0);
});

test('retries that cannot be arranged are failing, until one can', async () => {
  const { context } = worker();
  const process = (arrange) =>
    new Promise((resolve) =>
      context.hold({ lockedUntil: Infinity }, (lease) =>
        context.processor
          .process({ ...receivedOf('{}'), lease, redelivery: { arrange } })
          .then(resolve),
      ),
    );
  for (let count = 0; count < 3; count++) await process(refuse);
  expect(context.status.state).toBe('failing');
  await process(async () => ({ result: 'hidden', delayMs: 1 }));
  expect(context.status.state).toBe('running');
});
