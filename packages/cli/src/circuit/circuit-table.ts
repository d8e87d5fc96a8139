import type { CircuitStatus } from '@holdfast/fleet';

import { durationText, table } from '../shared';

function nextStep({ state, until }: CircuitStatus): string {
  const wait = until && durationText(until.getTime() - Date.now());
  if (state === 'open') return `probe in ${wait}`;
  if (state === 'half-open') return wait ? 'probing' : 'probe due';
  if (state === 'isolated') return wait ? `closes in ${wait}` : 'until reset';
  return '';
}

export function circuitTable(circuits: CircuitStatus[]): string {
  const rows = circuits.map((circuit) => {
    const { name, state, since, cause } = circuit;
    const age = since && durationText(Date.now() - since.getTime());
    return [name, state, age, nextStep(circuit), cause];
  });
  return table(['CIRCUIT', 'STATE', 'FOR', 'NEXT', 'CAUSE'], rows);
}
