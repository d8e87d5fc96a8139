import { ServiceBusClient } from '@azure/service-bus';
import { tableCircuitStore } from '@holdfast/fleet';
import { circuitBreaker, compose, constant, ensureOk, retry, timeout } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { eventually, memoryLogger, startAzurite, startHttpServer } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

test('workers ride out an expired credential, and dead-letter only the order that is at fault', async () => {
  const ORDERS = 30;
  const FAULTY = 0;
  let isRenewed = false;
  const paid = new Set<number>();
  const [azurite, broker, api] = await Promise.all([
    startAzurite(),
    startLocalBroker({ queues: { orders: {} } }),
    startHttpServer(({ url = '' }, response) => {
      const order = Number(url.slice(1));
      const status = !isRenewed ? 401 : order === FAULTY ? 500 : 200;
      if (status === 200) paid.add(order);
      response.writeHead(status).end();
    }),
  ]);
  const { logger, lines } = memoryLogger();
  const backoff = constant({ delayMs: 20 });

  function startInstance() {
    const connection = azurite.connectionString;
    const store = tableCircuitStore({ connection, refreshMs: 50, timeoutMs: 20_000, logger });
    const breaker = circuitBreaker({ name: 'payments', openMs: 100, store });
    const payments = compose(retry({ backoff }), breaker, timeout({ ms: 20_000 }));
    return startWorker<number>({
      connection: broker.connectionString,
      queueName: 'orders',
      logger,
      retry: { backoff, minParkMs: 100, maxParkMs: 300 },
      handler: (order) => payments.execute(() => fetch(`${api.url}/${order}`).then(ensureOk)),
    });
  }

  const client = new ServiceBusClient(broker.connectionString);
  const workers = await Promise.all([startInstance(), startInstance(), startInstance()]);
  try {
    const sender = client.createSender('orders');
    let sent = 0;
    const send = () => sender.sendMessages({ body: sent++ });
    while (sent < ORDERS) await send();

    // On average each order comes back twice as often as it has attempts.
    const parkings = () => lines.filter(({ action }) => action === 'park').length;
    await eventually(() => expect(parkings()).toBeGreaterThan(20 * ORDERS), 40_000);
    expect(broker.counts('orders').deadLettered).toBe(0);

    isRenewed = true;
    await eventually(async () => {
      await send();
      expect(broker.counts('orders').deadLettered).toBe(1);
    }, 40_000);
    await eventually(() => expect(paid.size).toBe(sent - 1));
    const letters = await client
      .createReceiver('orders', { subQueueType: 'deadLetter' })
      .peekMessages(10);
    expect(letters).toMatchObject([{ body: FAULTY, deadLetterReason: 'RetriesExhausted' }]);
  } finally {
    await Promise.all([client.close(), ...workers.map((worker) => worker.stop())]);
    await Promise.all([azurite.close(), broker.close(), api.close()]);
  }
}, 120_000);
