// One step per message, against Azurite. Set INBOX_MESSAGES for a shorter run.
import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';

import { startAzurite } from '@holdfast/test-support/azurite';

import { interleaved, median } from '../harness/measure';
import type { Row } from '../harness/report';
import { distantTable, holdfast, singleRequests } from './contenders';

interface Case {
  atOnce: number;
  /** The share of messages whose step has finished before. */
  duplicates: number;
  rateTarget?: number;
  /** The most requests per message that we aim for. */
  requestsTarget?: number;
}

const CASES: Case[] = [
  { atOnce: 1, duplicates: 0, rateTarget: 1 },
  { atOnce: 16, duplicates: 0, rateTarget: 1 },
  { atOnce: 64, duplicates: 0 },
  { atOnce: 200, duplicates: 0, rateTarget: 3, requestsTarget: 0.1 },
  { atOnce: 200, duplicates: 0.1 },
  { atOnce: 200, duplicates: 1, requestsTarget: 2.1 },
];
const MESSAGES = Number(process.env.INBOX_MESSAGES ?? 4_000);
const ROUNDS = 5;
const PEER = 'two single requests';

let tables = 0;

async function forEach(
  numbers: number[],
  atOnce: number,
  handle: (number: number) => Promise<void>,
): Promise<void> {
  const queue = numbers.values();
  const handler = async (): Promise<void> => {
    for (const number of queue) await handle(number);
  };
  await Promise.all(Array.from({ length: atOnce }, handler));
}

async function measure(
  contender: typeof holdfast,
  storage: string,
  { atOnce, duplicates }: Case,
): Promise<{ rate: number; requests: number }> {
  const { table, sent } = distantTable(storage, `steps${++tables}`);
  await table.createTable();
  const once = contender(table);
  // One at a time, the full number would take minutes.
  const count = Math.min(MESSAGES, Math.ceil((MESSAGES * atOnce) / 20));
  const numbers = Array.from({ length: count }, (_, number) => number);
  let runs = 0;
  async function handle(number: number): Promise<void> {
    const result = await once(
      `order-${number}`,
      () => (runs++, sleep(number % 11, `ch_${number}`)),
    );
    assert.equal(result, `ch_${number}`);
  }

  await forEach(
    numbers.filter((number) => number % 10 < duplicates * 10),
    atOnce,
    handle,
  );
  sent.requests = 0;
  const startedAt = performance.now();
  await forEach(numbers, atOnce, handle);
  const rate = count / ((performance.now() - startedAt) / 1_000);
  const requests = sent.requests / count;
  assert.equal(runs, count);
  await table.deleteTable();
  return { rate, requests };
}

async function compare(storage: string, one: Case): Promise<Row[]> {
  const requests = { ours: [] as number[], peer: [] as number[] };
  const rateOf = (contender: typeof holdfast, counts: number[]) => async (): Promise<number> => {
    const measured = await measure(contender, storage, one);
    counts.push(measured.requests);
    return measured.rate;
  };
  const rates = await interleaved(ROUNDS, {
    ours: rateOf(holdfast, requests.ours),
    peer: rateOf(singleRequests, requests.peer),
  });
  const name = `${one.atOnce} at once${one.duplicates ? `, ${one.duplicates * 100}% duplicates` : ''}`;
  const peerRequests = median(requests.peer);
  return [
    {
      name,
      unit: 'messages/s',
      better: 'higher',
      ours: rates.ours,
      peer: { name: PEER, value: rates.peer },
      target: one.rateTarget,
    },
    {
      name,
      unit: 'requests/message',
      better: 'lower',
      ours: median(requests.ours),
      peer: { name: PEER, value: peerRequests },
      target: one.requestsTarget && Math.ceil((peerRequests / one.requestsTarget) * 1_000) / 1_000,
    },
  ];
}

export async function run(): Promise<Row[]> {
  const azurite = await startAzurite();
  const storage = azurite.connectionString;
  try {
    for (const contender of [holdfast, singleRequests])
      await measure(contender, storage, { atOnce: 32, duplicates: 0 });
    const rows: Row[] = [];
    for (const one of CASES) rows.push(...(await compare(storage, one)));
    return rows;
  } finally {
    await azurite.close();
  }
}
