// The reference outage as rehearsed, and the rehearsal itself checked against real workers.
import { startAzurite } from '@holdfast/test-support/azurite';
import { rehearse, type RehearsalOptions } from 'holdfast/testing';

import { startBrokerProcess } from '../harness/broker';
import type { Row } from '../harness/report';
import { runForReal, type Figures, type RealRun } from './real-run';

const SEEDS = 20;

const MEASURES: { label: string; unit: string; of(figures: Figures): number; limit?: number }[] = [
  { label: 'dead letters', unit: 'messages', of: (figures) => figures.deadLetters },
  {
    label: 'calls to the dead API',
    unit: 'calls',
    of: (figures) => figures.callsWhileDown,
    limit: 300,
  },
  {
    label: 'scheduled copies',
    unit: 'copies',
    of: (figures) => figures.scheduledCopies,
    limit: 110_000,
  },
  {
    label: 'backlog cleared after',
    unit: 's',
    of: (figures) => (figures.clearedAfterMs ?? NaN) / 1_000,
    limit: 400,
  },
];

function comparisonRows(title: string, ours: Figures, name: string, theirs: Figures): Row[] {
  const rows = MEASURES.map(({ label, unit, of }): Row => ({
    name: `${title}: ${label}`,
    unit,
    better: 'lower',
    ours: of(ours),
    peer: { name, value: of(theirs) },
  }));
  return rows.filter(({ peer }) => !Number.isNaN(peer.value));
}

async function referenceOutage(): Promise<Row[]> {
  const ours = await rehearse();
  const paused = await rehearse({ pauseWhileOpen: true, baselines: false });
  const required = MEASURES.flatMap(({ label, unit, of, limit }): Row[] => {
    if (limit === undefined) return [];
    const peer = { name: 'required', value: limit };
    return [
      { name: `Reference: ${label}`, unit, better: 'lower', ours: of(ours), peer, target: 1 },
    ];
  });
  return [
    ...required,
    ...ours.baselines.flatMap((baseline) =>
      comparisonRows('Reference', ours, baseline.name, baseline),
    ),
    ...comparisonRows('Reference, paused', paused, 'parking', ours),
  ];
}

/** The smaller figure over the larger, so that the target of 0.9 holds in both directions. */
const withinATenth = (row: Row): Row => ({
  ...row,
  better: row.ours < row.peer.value ? 'higher' : 'lower',
  target: row.ours + row.peer.value > 0 ? 0.9 : undefined,
});

function mean(runs: Figures[]): Figures {
  const meanOf = (key: keyof Figures): number =>
    runs.reduce((sum, figures) => sum + (figures[key] ?? NaN), 0) / runs.length;
  return {
    deadLetters: meanOf('deadLetters'),
    callsWhileDown: meanOf('callsWhileDown'),
    scheduledCopies: meanOf('scheduledCopies'),
    clearedAfterMs: meanOf('clearedAfterMs'),
  };
}

/** The mean over many seeds, beside the mean of `realRuns` fleets that run at the same time. */
async function againstRealWorkers(
  title: string,
  options: RehearsalOptions,
  run: Omit<RealRun, 'outage' | 'name'>,
  realRuns: number,
): Promise<Row[]> {
  const policy = { breaker: { openMs: run.openMs }, pauseWhileOpen: run.pauses, baselines: false };
  const first = await rehearse({ ...options, ...policy });
  const rehearsed = [first];
  for (let seed = 2; seed <= SEEDS; seed++)
    rehearsed.push(await rehearse({ ...options, ...policy, seed }));

  const azurite = await startAzurite();
  async function realRun(_: unknown, index: number): Promise<Figures> {
    // Copies are counted for a whole broker, so each fleet has its own.
    const broker = await startBrokerProcess();
    const fleet = { ...run, name: `orders${index}`, outage: first.outage };
    return runForReal(fleet, broker, azurite.connectionString).finally(() => broker.close());
  }
  try {
    const real = await Promise.all(Array.from({ length: realRuns }, realRun));
    return comparisonRows(title, mean(rehearsed), 'real workers', mean(real)).map(withinATenth);
  } finally {
    await azurite.close();
  }
}

export async function run(): Promise<Row[]> {
  const reference = await referenceOutage();
  const parked = await againstRealWorkers(
    'Rehearsed',
    { instances: 10, ratePerSecond: 5 / 3, capacityPerSecond: 20, outageMs: 1_200_000 },
    { speed: 25, openMs: 30_000, pauses: false },
    1,
  );
  // A paused worker's own timing cannot be scaled, so this one is short and runs in real time.
  // Its copies come from chance runs of 429s, and one run alone is often a tenth off the mean.
  const paused = await againstRealWorkers(
    'Rehearsed, paused',
    { instances: 20, ratePerSecond: 30, outageMs: 40_000 },
    { speed: 1, openMs: 6_000, pauses: true },
    3,
  );
  return [...reference, ...parked, ...paused];
}
