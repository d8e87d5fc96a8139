import { setTimeout as sleep } from 'node:timers/promises';

import { PermanentError } from '@holdfast/classification';
import { serviceBusQueue } from '@holdfast/functions';

import { EMPTY, linesOf, orders, startBus } from './setup';

const many = { ...orders, cardinality: 'many' };
const numbered = (count) =>
  Array.from({ length: count }, (_, id) => ({ messageId: `o-${id}`, body: { id } }));

test('each message gets its own outcome, with bounded concurrency', async () => {
  const bus = await startBus();
  await bus.send(numbered(90));
  const runs = [];
  let running = 0;
  let mostRunning = 0;
  async function handler({ id }) {
    runs.push(id);
    mostRunning = Math.max(mostRunning, ++running);
    await sleep(2);
    running--;
    if (id % 3 === 1) throw new Error('later');
    if (id % 3 === 2) throw new PermanentError(`never ${id}`);
  }
  const host = await bus.host(() =>
    serviceBusQueue('process', { ...many, concurrency: 4, handler }),
  );

  await bus.holds({ ...EMPTY, scheduled: 30, deadLettered: 30 });
  expect(runs.toSorted((a, b) => a - b)).toEqual(numbered(90).map(({ body }) => body.id));
  expect(mostRunning).toBe(4);
  expect(host.invocations.every(({ status }) => status === 'succeeded')).toBe(true);
  for (const { messageId, deadLetterErrorDescription } of await bus.deadLetters())
    expect(deadLetterErrorDescription).toBe(`PermanentError: never ${messageId.slice(2)}`);
});

test("the invocation's metadata keeps a batch's ids as they were sent", async () => {
  const bus = await startBus();
  const ids = ['1e3', '12345678901234567890', 'say "true"'];
  await bus.send(ids.map((messageId) => ({ messageId, body: 1 })));
  const handler = jest.fn();
  const host = await bus.host(() => serviceBusQueue('process', { ...many, handler }));

  await host.invoked('process');
  expect(handler.mock.calls[0][1].invocation.triggerMetadata).toMatchObject({
    messageIdArray: ids,
    deliveryCountArray: [1, 1, 1],
  });
});

test("a single message's metadata has the values that a plain trigger gets", async () => {
  const bus = await startBus();
  const values = {
    'order-1': 'order-1',
    'say "é"\n': 'say "é"\n',
    '1-2': '1-2',
    ' -1.5E+3 ': -1_500,
    '"quoted"': 'quoted',
    '[1]': [1],
    '{"a":1}': { a: 1 },
    true: true,
    false: false,
    null: null,
  };
  await bus.send(Object.keys(values).map((messageId) => ({ messageId, body: 1 })));
  const seen = {};
  function handler(_body, { message, invocation }) {
    seen[message.messageId] = invocation.triggerMetadata.messageId;
  }
  const host = await bus.host(() =>
    serviceBusQueue('process', { ...many, cardinality: 'one', handler }),
  );

  await host.invoked('process', 10);
  expect(seen).toEqual(values);
});

test('100 failures at different moments are rescheduled in a few sends', async () => {
  const bus = await startBus();
  await bus.send(numbered(100));
  const handler = ({ id }) => sleep(id % 7).then(() => Promise.reject(new Error('down')));
  await bus.host(() => serviceBusQueue('process', { ...many, handler }));

  await bus.holds({ ...EMPTY, scheduled: 100 });
  expect(bus.broker.stats().sendTransfers - 1).toBeLessThanOrEqual(3);
});

test('what cannot start within the lock is parked, and spends no attempt', async () => {
  const bus = await startBus({ queues: { orders: { lockDurationMs: 6_000 } } });
  await bus.send(numbered(10));
  const handler = jest.fn(() => sleep(900));
  const retry = { maxAttempts: 1 };
  const host = await bus.host(() =>
    serviceBusQueue('process', { ...many, concurrency: 1, retry, handler }),
  );

  const [invocation] = await host.invoked('process');
  const parked = 10 - handler.mock.calls.length;
  expect(parked).toBeGreaterThanOrEqual(6);
  expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: parked });
  expect(bus.broker.stats()).toMatchObject({ deliveries: 10, completed: 10 });
  expect(linesOf(invocation).map(({ action }) => action)).toEqual(Array(parked).fill('park'));
});

test('a batch whose lock has already run out is neither run nor copied', async () => {
  const bus = await startBus({ queues: { orders: { lockDurationMs: 500 } } });
  await bus.send(numbered(1));
  const handler = jest.fn();
  // The host waits a second for a batch to fill.
  const host = await bus.host(() => serviceBusQueue('process', { ...many, handler }));

  const [invocation] = await host.invoked('process');
  expect(invocation.status).toBe('failed');
  expect(linesOf(invocation)[0]).toMatchObject({ level: 'warning', action: 'release' });
  expect(handler).not.toHaveBeenCalled();
  expect(bus.broker.counts('orders').scheduled).toBe(0);
});

test('a message whose copy cannot be sent goes back alone', async () => {
  const bus = await startBus();
  await bus.send(numbered(5));
  const refusal = bus.broker.refuse({ operation: 'send', error: 'MessagingEntityDisabled' });
  const runs = [];
  function handler({ id }) {
    runs.push(id);
    if (id === 2) throw new Error('later');
    if (id === 3) throw new PermanentError('never');
  }
  const host = await bus.host(() => serviceBusQueue('process', { ...many, handler }), {
    hostJson: { functionTimeout: '00:00:04' },
  });

  expect(await host.invoked('process')).toMatchObject([{ status: 'failed' }]);
  refusal.dispose();
  await bus.holds({ ...EMPTY, scheduled: 1, deadLettered: 1 });
  expect(runs).toEqual([0, 1, 2, 3, 4, 2]);
});

test('a send that hangs to the end of the time repeats no finished message', async () => {
  const bus = await startBus();
  const silent = await startBus({ queues: { orders: {} }, latencyMs: 60_000 });
  await bus.send(numbered(200));
  const runs = [];
  function handler({ id }) {
    runs.push(id);
    if (id === 2 && runs.length <= 200) throw new Error('later');
  }
  const sendConnection = silent.broker.connectionString;
  const host = await bus.host(
    () => serviceBusQueue('process', { ...many, sendConnection, handler }),
    { hostJson: { functionTimeout: '00:00:06' } },
  );

  expect(await host.invoked('process')).toMatchObject([{ status: 'failed' }]);
  await bus.holds(EMPTY);
  expect(runs.slice(200)).toEqual([2]);
});
