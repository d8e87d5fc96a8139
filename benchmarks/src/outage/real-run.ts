// An outage with nothing simulated but the API: real workers, the local broker and Azurite.
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { circuitBreaker, compose, exponential, retry, timeout, type Logger } from 'holdfast';
import { tableCircuitStore } from 'holdfast/fleet';
import { startWorker, type Worker } from 'holdfast/service-bus';
import type { Outage, RehearsalFigures } from 'holdfast/testing';

import type { BrokerProcess } from '../harness/broker';

export type Figures = Pick<
  RehearsalFigures,
  'deadLetters' | 'callsWhileDown' | 'scheduledCopies' | 'clearedAfterMs'
>;

export interface RealRun {
  /** Of the queue and of the circuit. */
  name: string;
  outage: Outage;
  /** How many times faster than the outage's own time it runs. */
  speed: number;
  openMs: number;
  pauses: boolean;
}

const REFRESH_MS = 2_000;

const ignore = (): void => {};
const silent: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  child: () => silent,
};

/** Down until the outage ends, and then limited by a bucket that holds one second of calls. */
class Api {
  startedAt = Infinity;
  callsWhileDown = 0;
  private tokens = 0;
  private filledAt = 0;

  constructor(private readonly run: RealRun) {}

  /** In the outage's time. */
  get elapsedMs(): number {
    return (performance.now() - this.startedAt) * this.run.speed;
  }

  async call(): Promise<void> {
    const status = this.status(this.elapsedMs);
    await sleep(this.run.outage.latencyMs / this.run.speed);
    if (status !== 200) throw Object.assign(new Error(`HTTP ${status}`), { status });
  }

  private status(now: number): number {
    const { outageMs, capacityPerSecond } = this.run.outage;
    if (now < outageMs) {
      this.callsWhileDown++;
      return 503;
    }
    const earned = ((now - this.filledAt) / 1_000) * capacityPerSecond;
    this.tokens = Math.min(this.tokens + earned, capacityPerSecond);
    this.filledAt = now;
    if (this.tokens < 1) return 429;
    this.tokens--;
    return 200;
  }
}

/** Every default that is a time, divided by the run's speed. */
function startInstance(
  { name, speed, openMs, pauses }: RealRun,
  connections: { bus: string; tables: string },
  api: Api,
  onDone: (order: number) => void,
): Promise<Worker> {
  const scaled = (ms: number): number => ms / speed;
  const breaker = circuitBreaker({
    name,
    windowMs: scaled(60_000),
    openMs: scaled(openMs),
    probeTimeoutMs: scaled(60_000),
    store: tableCircuitStore({ connection: connections.tables, refreshMs: scaled(REFRESH_MS) }),
  });
  const backoff = exponential({ initialMs: scaled(1_000), maxMs: scaled(30_000) });
  const payments = compose(retry({ backoff }), breaker, timeout({ ms: 5_000 }));
  return startWorker<number>({
    connection: connections.bus,
    queueName: name,
    logger: silent,
    pauseWhileOpen: pauses ? [breaker] : undefined,
    retry: {
      backoff: exponential({ initialMs: scaled(10_000), maxMs: scaled(900_000) }),
      minParkMs: scaled(30_000),
      maxParkMs: pauses ? undefined : scaled(360_000),
    },
    async handler(order, { signal }) {
      await payments.execute(() => api.call(), signal);
      onDone(order);
    },
  });
}

export async function runForReal(
  run: RealRun,
  broker: BrokerProcess,
  tables: string,
): Promise<Figures> {
  const { instances, ratePerSecond, outageMs } = run.outage;
  const ordersInOutage = Math.round((ratePerSecond * outageMs) / 1_000);
  const api = new Api(run);
  const done = new Set<number>();
  let leftOfOutage = ordersInOutage;
  let clearedAt = 0;
  function onDone(order: number): void {
    if (order < ordersInOutage && !done.has(order) && --leftOfOutage === 0)
      clearedAt = api.elapsedMs;
    done.add(order);
  }

  await broker.createQueue(run.name);
  const connections = { bus: broker.connectionString, tables };
  const client = new ServiceBusClient(connections.bus);
  const sender = client.createSender(run.name);
  const workers = await Promise.all(
    Array.from({ length: instances }, async (_, index) => {
      // As in any real fleet, they do not read the store in step.
      await sleep((REFRESH_MS / run.speed) * (index / instances));
      return startInstance(run, connections, api, onDone);
    }),
  );
  await sender.createMessageBatch();
  const sentBefore = (await broker.stats()).messagesSent;

  let sent = 0;
  let deadLetters = 0;
  api.startedAt = performance.now();
  while (leftOfOutage > deadLetters || done.size + deadLetters < sent) {
    const due =
      leftOfOutage > deadLetters ? Math.floor((api.elapsedMs / 1_000) * ratePerSecond) + 1 : sent;
    const orders = Array.from({ length: due - sent }, () => ({ body: sent++ }));
    await Promise.all([orders.length > 0 && sender.sendMessages(orders), sleep(5)]);
    deadLetters = (await broker.counts(run.name)).deadLettered;
  }
  await Promise.all([client.close(), ...workers.map((worker) => worker.stop())]);

  return {
    deadLetters,
    callsWhileDown: api.callsWhileDown,
    scheduledCopies: (await broker.stats()).messagesSent - sentBefore - sent,
    clearedAfterMs: deadLetters > 0 ? null : clearedAt - outageMs,
  };
}
