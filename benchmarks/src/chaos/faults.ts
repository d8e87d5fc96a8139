import { setTimeout as sleep } from 'node:timers/promises';

import type { Refusal } from 'holdfast/testing';

import type { BrokerProcess } from '../harness/broker';
import type { WorkerPool } from './worker-pool';
import type { Producer } from './producer';
import { draw } from './orders';

const FAULT_EVERY_MS = 600;
const THROTTLE_FOR_MS = 300;

interface Additions {
  faults?: (() => Promise<unknown>)[];
  /** Puts off the next fault. */
  untilNext?: () => Promise<void>;
}

/** Causes every kind of fault, in a seeded order, round after round until every order is taken. Counts them. */
export async function causeFaults(
  broker: BrokerProcess,
  workers: WorkerPool,
  producer: Producer,
  seed: number,
  additions: Additions = {},
): Promise<number> {
  let caused = 0;
  const throttle = (operation: Refusal['operation']) => async () => {
    const refusal = await broker.refuse({ operation, error: 'ServiceBusy' });
    await sleep(THROTTLE_FOR_MS);
    await refusal.dispose();
  };
  const faults = [
    async () => workers.killOne(draw(seed, 'victim', caused)),
    () => broker.dropConnections(),
    () => broker.expireLocks('orders'),
    ...(['send', 'settle', 'receive'] as const).map(throttle),
    ...(additions.faults ?? []),
  ];

  while ((await broker.stats()).deliveries === 0) await sleep(20);
  do {
    const round = faults.map((fault, index) => ({
      fault,
      rank: draw(seed, 'fault', caused + index),
    }));
    for (const { fault } of round.sort((a, b) => a.rank - b.rank)) {
      await additions.untilNext?.();
      await Promise.all([fault().then(() => producer.topUp()), sleep(FAULT_EVERY_MS)]);
      caused++;
    }
  } while (!producer.isDone || (await broker.counts('orders')).active > 0);
  return caused;
}
