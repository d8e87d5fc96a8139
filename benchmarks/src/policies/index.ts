// Every figure comes from a process of its own, so that no contender warms or spoils another's code.
import path from 'node:path';

import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import type { InFlightCost } from './in-flight';
import { scenarios } from './scenarios';

const ROUNDS = 5;

const script = (name: string): string => path.join(__dirname, `${name}.js`);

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

async function importRow(): Promise<Row> {
  const figures = await againstBest(
    ['holdfast', 'cockatiel 3'],
    (name) => inNewProcess(script('import-time'), name === 'holdfast' ? name : 'cockatiel'),
    9,
  );
  return { name: "require('holdfast')", unit: 'ms', target: 2, ...figures };
}

export async function run(): Promise<Row[]> {
  return [...(await perCallRows()), ...(await inFlightRows()), await importRow()];
}
