// The reference outage as rehearsed, and the rehearsal itself checked against real workers.
import { startAzurite } from '@holdfast/test-support/azurite';
import { rehearse, type RehearsalOptions } from 'holdfast/testing';

import { startBrokerProcess } from '../harness/broker';
import type { Row } from '../harness/report';
import { runForReal, type Figures, type RealRun } from './real-run';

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

function beside(title: string, ours: Figures, name: string, theirs: Figures): Row[] {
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
    ...ours.baselines.flatMap((baseline) => beside('Reference', ours, baseline.name, baseline)),
    ...beside('Reference, paused', paused, 'parking', ours),
  ];
}

/** The smaller figure over the larger, so that the target of 0.9 holds in both directions. */
const withinATenth = (row: Row): Row => ({
  ...row,
  better: row.ours < row.peer.value ? 'higher' : 'lower',
  target: row.ours + row.peer.value > 0 ? 0.9 : undefined,
});

async function againstRealWorkers(
  title: string,
  options: RehearsalOptions,
  run: Omit<RealRun, 'outage'>,
): Promise<Row[]> {
  const rehearsed = await rehearse({
    ...options,
    breaker: { openMs: run.openMs },
    pauseWhileOpen: run.pauses,
    baselines: false,
  });
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  try {
    const { outage } = rehearsed;
    const real = await runForReal({ ...run, outage }, broker, azurite.connectionString);
    return beside(title, rehearsed, 'real workers', real);
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}

export async function run(): Promise<Row[]> {
  const reference = await referenceOutage();
  const parking = againstRealWorkers(
    'Rehearsed',
    { instances: 10, ratePerSecond: 5 / 3, capacityPerSecond: 20, outageMs: 1_200_000 },
    { name: 'parking', speed: 25, openMs: 30_000, pauses: false },
  );
  // A paused worker's own timing cannot be scaled, so this one is short and runs in real time.
  // It has no target: its few copies differ by half from one seed to the next.
  const pausing = againstRealWorkers(
    'Rehearsed, paused',
    { instances: 5, ratePerSecond: 30, outageMs: 20_000 },
    { name: 'pausing', speed: 1, openMs: 6_000, pauses: true },
  );
  const [parked, paused] = await Promise.all([parking, pausing]);
  return [...reference, ...parked.map(withinATenth), ...paused];
}
