// Times the calls that a screen makes, over HTTP. A browser would add the same to both sizes, and flatter the ratio.
import assert from 'node:assert';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

import { startAzurite } from '@holdfast/test-support/azurite';
import {
  memoryArchive,
  tableArchive,
  type Archive,
  type ArchiveStats,
  type NamespaceStatus,
} from 'holdfast/dlq';

import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { fill, scaled } from '../incident/filled-archive';

interface Served {
  url: string;
  source: string;
  close(): Promise<void>;
}

const FEW = 1_000;
const MANY = scaled(100_000);
const PAGE = 50;
const ROUNDS = 9;

async function serve(archive: Archive, broker: BrokerProcess, count: number): Promise<Served> {
  // No entry of the package exports it.
  const file = path.join(path.dirname(require.resolve('holdfast')), 'console.js');
  const { startConsole } = (await import(file)) as {
    startConsole(options: object): Promise<Served>;
  };
  const source = await fill(archive, broker, count);
  const backend = {
    target: {},
    connection: broker.connectionString,
    sources: [source],
    archive,
    logger: console,
  };
  return { ...(await startConsole({ backend })), source };
}

/** Resolves at the first line of the stream that shows enough. */
async function until<Result>(
  { url }: Served,
  call: string,
  signal: AbortSignal,
  isEnough: (result: Result) => unknown,
): Promise<void> {
  const { origin, hash } = new URL(url);
  const headers = {
    authorization: `Bearer ${hash.replace('#token=', '')}`,
    accept: 'application/x-ndjson',
  };
  const { body } = await fetch(`${origin}/api/${call}`, { headers, signal });
  assert(body);
  const input = Readable.fromWeb(body).on('error', () => {});
  for await (const text of createInterface({ input }).on('error', () => {})) {
    const { partial, result = partial } = JSON.parse(text) as { partial?: Result; result?: Result };
    assert(result, text);
    if (isEnough(result)) return;
  }
  assert.fail(`${call} never showed enough.`);
}

type Screen = (served: Served, signal: AbortSignal) => Promise<unknown>;

const SCREENS: Record<string, Screen> = {
  "Overview, the broker's counts": (served, signal) =>
    until<NamespaceStatus>(served, 'status', signal, ({ entities }) => entities[0]?.dead),
  'Overview, first archived count': (served, signal) =>
    until<NamespaceStatus>(
      served,
      'status',
      signal,
      ({ entities }) => entities[0]?.archived?.count,
    ),
  'First page of a list, with its first causes': (served, signal) =>
    Promise.all([
      until<{ items: unknown[] }>(
        served,
        `records?source=${served.source}`,
        signal,
        ({ items }) => items.length === PAGE,
      ),
      until<ArchiveStats>(
        served,
        `archiveStats?source=${served.source}`,
        signal,
        ({ causes }) => causes.length > 0,
      ),
    ]),
};

const timed = (screen: Screen, served: Served) => async (): Promise<number> => {
  const leave = new AbortController();
  const startedAt = performance.now();
  await screen(served, leave.signal);
  const ms = performance.now() - startedAt;
  leave.abort();
  // The store may still be working on the request that was left.
  await sleep(ms + 100);
  return ms;
};

async function longestWait(where: string, served: Served): Promise<Row> {
  const times = [performance.now()];
  await until<ArchiveStats>(
    served,
    `archiveStats?source=${served.source}`,
    new AbortController().signal,
    ({ total }) => times.push(performance.now()) && total === MANY,
  );
  return {
    name: `Longest wait for a new figure while counting, ${where}`,
    unit: 'ms',
    better: 'lower',
    ours: Math.max(...times.slice(1).map((time, index) => time - times[index]!)),
    peer: { name: 'the whole count', value: times.at(-1)! - times[0]! },
  };
}

async function rowsFor(
  store: string,
  broker: BrokerProcess,
  [few, many]: [Archive, Archive],
): Promise<Row[]> {
  const [small, large] = [await serve(few, broker, FEW), await serve(many, broker, MANY)];
  const where = `${MANY.toLocaleString('en-US')} records in ${store}`;
  try {
    const rows: Row[] = [];
    for (const [name, screen] of Object.entries(SCREENS)) {
      const { ours, value } = await interleaved(ROUNDS, {
        ours: timed(screen, large),
        value: timed(screen, small),
      });
      rows.push({
        name: `${name}, ${where}`,
        unit: 'ms',
        better: 'lower',
        ours,
        peer: { name: 'with 1,000', value },
        target: 0.5,
      });
    }
    return [...rows, await longestWait(where, large)];
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
}

/** `CONSOLE_STORE=memory` leaves out Azurite, which takes minutes to fill. */
export async function run(): Promise<Row[]> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  const inTable = (tableName: string): Archive =>
    tableArchive({ connection: azurite.connectionString, tableName });
  try {
    const inMemory = await rowsFor('memory', broker, [memoryArchive(), memoryArchive()]);
    if (process.env.CONSOLE_STORE === 'memory') return inMemory;
    return [
      ...inMemory,
      ...(await rowsFor('Azurite', broker, [inTable('small'), inTable('large')])),
    ];
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}
