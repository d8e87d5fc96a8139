// Every figure comes from a process of its own, so that no contender warms or spoils another's code.
import path from 'node:path';

import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import type { InFlightCost } from './in-flight';
import type { Tail } from './tail-model';
import { scenarios } from './scenarios';

const ROUNDS = 5;

const script = (name: string): string => path.join(__dirname, `${name}.js`);

function withinLimit(name: string, unit: string, ours: number, limit: number): Row {
  return {
    name,
    unit,
    better: 'lower',
    ours,
    peer: { name: 'our limit', value: limit },
    target: 1,
  };
}

/** Ours beside the best of the peers. */
async function againstBest(
  names: string[],
  measure: (name: string) => Promise<number>,
  rounds = ROUNDS,
): Promise<Pick<Row, 'better' | 'ours' | 'peer'>> {
  const contenders = Object.fromEntries(names.map((name) => [name, () => measure(name)]));
  const { holdfast = NaN, ...peers } = await interleaved(rounds, contenders);
  const [name, value] = Object.entries(peers).reduce((best, next) =>
    next[1] < best[1] ? next : best,
  );
  return { better: 'lower', ours: holdfast, peer: { name, value } };
}

async function perCallRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, { contenders, target }] of Object.entries(scenarios)) {
    const figures = await againstBest(Object.keys(contenders), (contender) =>
      inNewProcess(script('per-call'), name, contender),
    );
    rows.push({ name, unit: 'ns', target, ...figures });
  }
  return rows;
}

async function inFlightRows(): Promise<Row[]> {
  const cost = (name: string, calls: number): Promise<InFlightCost> =>
    inNewProcess(script('in-flight'), name, String(calls));
  const heap = await againstBest(
    ['holdfast', 'cockatiel 3', 'cockatiel 4'],
    async (name) => (await cost(name, 100_000)).bytes,
    1,
  );
  const { many, fewer } = await interleaved(3, {
    many: async () => (await cost('holdfast', 100_000)).nanoseconds,
    fewer: async () => (await cost('holdfast', 25_000)).nanoseconds,
  });
  return [
    { name: '100,000 calls in flight, heap per call', unit: 'B', target: 2, ...heap },
    {
      // Linear time gives a ratio of 1, and quadratic time 0.25.
      name: '100,000 calls in flight, time per call',
      unit: 'ns',
      better: 'lower',
      ours: many,
      peer: { name: 'holdfast with 25,000', value: fewer },
    },
  ];
}

/** The worst of five seeds for ours, and the best for what it is set against. */
async function hedgeRows(): Promise<Row[]> {
  async function figures(contender: string, load: string, figure: keyof Tail): Promise<number[]> {
    const values: number[] = [];
    for (const seed of ['1', '2', '3', '4', '5'])
      values.push((await inNewProcess<Tail>(script('hedge-tail'), contender, load, seed))[figure]);
    return values;
  }
  const p999Ms = Math.max(...(await figures('holdfast', 'usual', 'p999Ms')));
  const unhedgedMs = Math.min(...(await figures('none', 'usual', 'p999Ms')));
  const extra = async (load: string): Promise<number> =>
    100 * Math.max(...(await figures('holdfast', load, 'extraShare')));
  const unbudgeted = 100 * Math.min(...(await figures('unbudgeted', 'slow', 'extraShare')));
  const whileSlow = await extra('slow');
  return [
    withinLimit('hedge, p99.9', 'ms', p999Ms, 110),
    {
      name: 'hedge, p99.9',
      unit: 'ms',
      better: 'lower',
      ours: p999Ms,
      peer: { name: 'no hedge', value: unhedgedMs },
    },
    withinLimit('hedge, extra calls', '%', await extra('usual'), 5),
    withinLimit('hedge, extra calls while all is slow', '%', whileSlow, 5),
    {
      name: 'hedge, extra calls while all is slow',
      unit: '%',
      better: 'lower',
      ours: whileSlow,
      peer: { name: 'at 50 ms, with no budget', value: unbudgeted },
    },
  ];
}

async function keyedRows(): Promise<Row[]> {
  const cost = (...args: string[]): Promise<number> => inNewProcess(script('keyed-cost'), ...args);
  const hit = await againstBest(['holdfast', 'map'], (name) => cost('hit', name));
  return [
    withinLimit('keyed, heap after a million breakers', 'MB', await cost('heap', 'breaker'), 30),
    withinLimit('keyed, a hit', 'ns', hit.ours, 50),
    { name: 'keyed, a hit', unit: 'ns', ...hit },
  ];
}

async function importRow(): Promise<Row> {
  const figures = await againstBest(
    ['holdfast', 'cockatiel 3'],
    (name) => inNewProcess(script('import-time'), name === 'holdfast' ? name : 'cockatiel'),
    25,
  );
  return { name: "require('holdfast')", unit: 'ms', target: 2, ...figures };
}

export async function run(): Promise<Row[]> {
  return [
    ...(await perCallRows()),
    ...(await inFlightRows()),
    ...(await hedgeRows()),
    ...(await keyedRows()),
    await importRow(),
  ];
}
