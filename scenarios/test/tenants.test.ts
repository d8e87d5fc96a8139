// One tenant's dependency is down, on a real worker in virtual time.
import { telemetry } from '@holdfast/core';
import {
  chaos,
  circuitBreaker,
  compose,
  constant,
  keyed,
  rateLimit,
  retry,
  timeout,
} from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { memoryLogger } from '@holdfast/test-support';
import { startLocalBroker, startVirtualTime } from '@holdfast/testing';

const MINUTE_MS = 60_000;

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function startBroker() {
  const time = startVirtualTime();
  cleanUps.push(time.stop);
  const broker = await startLocalBroker({ queues: { orders: {} } });
  cleanUps.push(broker.close);
  return { time, broker };
}

// The default attempts last about 50 minutes, so only parking can outlast the longer outages.
test.each([
  { share: 'a quarter of the orders', down: 2, others: 6, minutes: 60, everyMinutes: 15 },
  { share: 'most orders', down: 8, others: 2, minutes: 6, everyMinutes: 2 },
  { share: 'one order', down: 1, others: 6, minutes: 120, everyMinutes: 10, onlyOnce: true },
  {
    share: 'a quarter, and calls that hang',
    down: 2,
    others: 6,
    minutes: 10,
    everyMinutes: 2,
    latencyMs: 60_000,
  },
])(
  'the outage of a tenant with $share delays no other, and leaves no dead letter',
  async ({ down, others, minutes, everyMinutes, onlyOnce, latencyMs }) => {
    const { time, broker } = await startBroker();
    let isDown = true;
    const database = circuitBreaker({ name: 'database' });
    const make = (tenant: string) =>
      compose(
        retry(),
        circuitBreaker({ name: tenant }),
        timeout({ ms: 2_000 }),
        chaos({ enabled: () => isDown && tenant === 'down', latencyMs }),
      );
    // Most tenants are seen once, so keys are evicted all through the outage.
    const payments = keyed(make, { maxKeys: 20 });
    const paid: { tenant: string; waitedMs: number }[] = [];
    const putOff = new Set<string>();
    const listening = telemetry.on((event) => {
      if (event.type === 'outcome' && event.action !== 'complete')
        putOff.add(event.messageId.split(' ')[0]!);
    });
    cleanUps.push(listening.dispose);

    const worker = await startWorker<{ tenant: string; sentAt: number }>({
      connection: broker.connectionString,
      queueName: 'orders',
      pauseWhileOpen: [database],
      logger: memoryLogger().logger,
      async handler({ tenant, sentAt }, { signal }) {
        await database.execute(() => 'the order', signal);
        await payments
          .get(tenant)
          .execute(() => paid.push({ tenant, waitedMs: Date.now() - sentAt }), signal);
      },
    });
    cleanUps.push(() => worker.stop());

    let sent = 0;
    const send = (tenant: string) =>
      broker.send('orders', {
        messageId: `${tenant} ${++sent}`,
        body: { tenant, sentAt: Date.now() },
      });
    const states = new Set<string>();
    for (let minute = 0; minute < minutes; minute += everyMinutes) {
      for (let order = 0; order < down && !(onlyOnce && minute > 0); order++) send('down');
      for (let order = 0; order < others; order++) send(`tenant-${sent}`);
      await time.advance(everyMinutes * MINUTE_MS);
      states.add(worker.status.state);
    }
    expect([[...putOff], [...states]]).toEqual([['down'], ['running']]);
    expect(paid).toHaveLength((others * minutes) / everyMinutes);
    // Less than any wait for a retry or a timeout, with room for a busy machine's real time.
    expect(Math.max(...paid.map(({ waitedMs }) => waitedMs))).toBeLessThan(2_000);

    isDown = false;
    await broker.idle();
    expect([broker.deadLetters(), paid.length]).toEqual([[], sent]);
  },
  60_000,
);

const throttled = (tenant: string) =>
  chaos({
    enabled: tenant === 'down',
    error: () => Object.assign(new Error('Slow down'), { status: 429 }),
  });
const quickRetry = () => retry({ backoff: constant({ delayMs: 10 }) });

test.each([
  ['is throttled', (tenant: string) => compose(quickRetry(), throttled(tenant)), compose()],
  ['is throttled under a shared retry', throttled, quickRetry()],
  [
    'is over its rate limit',
    (tenant: string) => rateLimit({ limit: tenant === 'down' ? 1 : 100, perMs: 10_000 }),
    compose(),
  ],
])('a tenant with half the orders that %s delays no other', async (_, make, shared) => {
  const { time, broker } = await startBroker();
  const payments = keyed(make);
  const waitsMs: number[] = [];
  const worker = await startWorker<{ tenant: string; sentAt: number }>({
    connection: broker.connectionString,
    queueName: 'orders',
    logger: memoryLogger().logger,
    handler: ({ tenant, sentAt }) =>
      compose(shared, payments.get(tenant)).execute(
        () => tenant === 'up' && waitsMs.push(Date.now() - sentAt),
      ),
  });
  cleanUps.push(() => worker.stop());

  for (let second = 0; second < 15; second++) {
    for (const tenant of ['down', 'up', 'down', 'up'])
      broker.send('orders', { body: { tenant, sentAt: Date.now() } });
    await time.advance(1_000);
  }
  expect([waitsMs.length, broker.deadLetters()]).toEqual([30, []]);
  expect(Math.max(...waitsMs)).toBeLessThan(2_000);
});
