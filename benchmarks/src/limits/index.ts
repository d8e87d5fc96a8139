// Every figure of cost comes from a process of its own, so that no contender warms another's code.
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';

import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import type { Cost } from './cost';
import { drainOrders } from './orders';

const ROUNDS = 5;
const WAITERS = 100_000;

const costOf = (name: string, waiters = 0): Promise<Cost> =>
  inNewProcess(path.join(__dirname, 'cost.js'), name, waiters ? String(waiters) : '');

const lower = (name: string, unit: string, ours: number, peer: string, value: number): Row => ({
  name,
  unit,
  better: 'lower',
  ours,
  peer: { name: peer, value },
});

export async function admittedRows(): Promise<Row[]> {
  const targets = { 'p-queue strict': 2, 'p-throttle': 1 };
  const contenders = ['holdfast', ...Object.keys(targets)].map(
    (name) => [name, async () => (await costOf(name)).nanoseconds] as const,
  );
  const { holdfast = NaN, ...peers } = await interleaved(ROUNDS, Object.fromEntries(contenders));
  return Object.entries(targets).map(([peer, target]) => ({
    ...lower('An admitted call, CPU', 'ns', holdfast, peer, peers[peer] ?? NaN),
    target,
  }));
}

export async function waiterRows(): Promise<Row[]> {
  const [heap, time] = ['100,000 waiters, heap each', '100,000 waiters, CPU each'];
  const ours = await costOf('holdfast', WAITERS);
  const rows: Row[] = [{ ...lower(heap, 'B', ours.bytes, 'the bound', 600), target: 1 }];
  for (const peer of ['p-queue strict', 'p-throttle']) {
    const { bytes, nanoseconds } = await costOf(peer, WAITERS);
    rows.push(lower(heap, 'B', ours.bytes, peer, bytes));
    rows.push(lower(time, 'ns', ours.nanoseconds, peer, nanoseconds));
  }
  // Linear time gives a ratio of 1, and quadratic time 4.
  const more = await costOf('holdfast', 4 * WAITERS);
  return [...rows, lower(time, 'ns', ours.nanoseconds, 'holdfast with 400,000', more.nanoseconds)];
}

export async function orderRows(): Promise<Row[]> {
  const azurite = await startAzurite();
  const ours = await drainOrders(azurite.connectionString).finally(() => azurite.close());
  const bare = await drainOrders();
  const name = '400 orders, 3 workers, 20 a second';
  return [
    { ...lower(name, 's', ours.seconds, 'the bound', 30), target: 1 },
    { ...lower(name, 's', ours.seconds, 'no limiter', bare.seconds), target: 1 },
    lower(`${name}: 429s`, '', ours.throttled, 'no limiter', bare.throttled),
    lower(`${name}: copies`, '', ours.copies, 'no limiter', bare.copies),
  ];
}

export async function run(): Promise<Row[]> {
  return [...(await admittedRows()), ...(await waiterRows()), ...(await orderRows())];
}
