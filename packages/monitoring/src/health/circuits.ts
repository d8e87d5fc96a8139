import { describeError, errorLine, type TelemetryEvent } from '@holdfast/core';

import { holdfastCommand } from '../commands';
import { CauseCounter, foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';

type CircuitEvent = Extract<TelemetryEvent, { type: 'circuit' }>;

interface Circuit {
  state: CircuitEvent['state'];
  /** The failures that opened it since it was last closed. */
  openings: CauseCounter;
}

// A bound, since an app may have a circuit for each tenant.
const MAX_CLOSED_CIRCUITS = 100;

const STATES: Record<Circuit['state'], string> = {
  closed: 'is closed',
  open: 'is open: its calls are refused',
  'half-open': 'opened, and is being probed',
  isolated: 'is isolated: its calls are refused until it is reset',
};

function resultFor(name: string, { state, openings }: Circuit): HealthCheckResult {
  return {
    check: 'circuit',
    subject: name,
    status: state === 'closed' ? 'healthy' : 'unhealthy',
    summary: `Circuit ${name} ${STATES[state]}`,
    scope: 'instance',
    count: openings.total || undefined,
    causes: openings.top(),
    nextCommand: holdfastCommand('circuit', 'list'),
  };
}

/** The circuits of this process that have changed state. */
export class Circuits {
  private readonly circuits = new Map<string, Circuit>();

  record({ name, state, error }: CircuitEvent): HealthCheckResult {
    const previous = state === 'closed' ? undefined : this.circuits.get(name);
    const circuit = { state, openings: previous?.openings ?? new CauseCounter() };
    if (error !== undefined) circuit.openings.add(foldCause(errorLine(describeError(error))));
    this.circuits.set(name, circuit);
    if (state === 'closed' && this.circuits.size > MAX_CLOSED_CIRCUITS) this.circuits.delete(name);
    return resultFor(name, circuit);
  }

  check(): HealthCheckResult[] {
    return [...this.circuits].map(([name, circuit]) => resultFor(name, circuit));
  }
}
