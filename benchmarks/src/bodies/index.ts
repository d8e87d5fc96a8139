// What it costs to read a body, beside the library calls alone, with nothing declared and nothing checked.
import assert from 'node:assert';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { cpuMs } from '../policies/cpu-time';

interface Reader {
  declaresGzip(contentEncoding: string | undefined, properties: object): boolean;
  readBody(
    declared: { body: Buffer; contentType?: string; isGzipped: boolean },
    as: 'json',
  ): unknown;
}

interface Case {
  name: string;
  body: Buffer;
  contentType?: string;
  contentEncoding?: 'gzip';
  /** Ordinary JSON may cost 5% more than the peer. */
  isOrdinary: boolean;
}

const ROUNDS = 41;
const ROUND_MS = 6;

const order = (id: number): object => ({
  orderId: `7f3c2a90-5b1e-4c7d-9a21-${String(id).padStart(12, 'a')}`,
  placedAt: '2026-03-01T22:15:07.123Z',
  customer: { id: 48_213 + id, name: 'Ada Lovelace' },
  lines: [{ sku: 'A-1042', quantity: 2, price: 19.95 }],
  isGift: false,
});
const times = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));
const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

const ordinary = (name: string, value: unknown, contentType?: string): Case => ({
  name,
  body: json(value),
  contentType,
  isOrdinary: true,
});

const CASES: Case[] = [
  ordinary('An id', { id: 1_042 }),
  ordinary('An order', order(1)),
  ordinary('An order, with a content type', order(1), 'application/json; charset=utf-8'),
  ordinary('An order, not in ASCII', { ...order(1), note: 'Für Zoë: 5 € weniger' }),
  ordinary('An order, with a long id in a string', { ...order(1), account: '1234567890123456789' }),
  ordinary('1,000 orders', times(1_000, order)),
  ordinary('One long text', { note: 'All work and no play. '.repeat(9_000) }),
  ordinary(
    'Timestamps',
    times(1_000, (index) => 1_772_403_307_123 + index),
  ),
  ordinary('Fractions', times(1_000, Math.sin)),
  {
    name: 'An order with a large integer',
    body: Buffer.from(JSON.stringify(order(1)).replace('48214', '1234567890123456789')),
    isOrdinary: false,
  },
  {
    name: '1,000 orders, gzipped',
    body: gzipSync(json(times(1_000, order))),
    contentEncoding: 'gzip',
    isOrdinary: false,
  },
];

function microsecondsPerCall(read: () => unknown, calls: number): number {
  const startedAt = cpuMs();
  for (let call = 0; call < calls; call++) read();
  return ((cpuMs() - startedAt) * 1_000) / calls;
}

async function compare({ declaresGzip, readBody }: Reader, one: Case): Promise<Row> {
  const { body, contentType, contentEncoding, isOrdinary } = one;
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  const properties = { tenant: 'a' };
  const peer = (): unknown => JSON.parse(utf8.decode(contentEncoding ? gunzipSync(body) : body));
  function ours(): unknown {
    const isGzipped = declaresGzip(contentEncoding, properties);
    return readBody({ body, contentType, isGzipped }, 'json');
  }
  if (isOrdinary) assert.deepStrictEqual(ours(), peer());

  let calls = 1;
  while (microsecondsPerCall(peer, calls) * calls < ROUND_MS * 1_000) calls *= 2;
  const costs = await interleaved(ROUNDS, {
    ours: async () => microsecondsPerCall(ours, calls),
    peer: async () => microsecondsPerCall(peer, calls),
  });
  return {
    name: `${one.name} (${body.length.toLocaleString('en-US')} bytes)`,
    unit: 'µs',
    better: 'lower',
    ours: costs.ours,
    peer: { name: contentEncoding ? 'gunzip and JSON.parse' : 'JSON.parse', value: costs.peer },
    target: isOrdinary ? 0.95 : undefined,
  };
}

export async function run(): Promise<Row[]> {
  // The reader is no public export, and a broker's cost would hide it.
  const file = path.join(path.dirname(require.resolve('holdfast')), 'recovery.js');
  const reader = (await import(file)) as Reader;
  const rows: Row[] = [];
  for (const one of CASES) rows.push(await compare(reader, one));
  return rows;
}
