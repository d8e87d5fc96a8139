import { errorLine, type TelemetryEvent } from '@holdfast/core';

import { holdfastCommand } from '../commands';
import { foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';

export type SourceEvent = Extract<TelemetryEvent, { type: 'outage' | 'worker' }>;

const SUMMARIES: Record<SourceEvent['state'], string> = {
  began: 'all messages are failing, and wait without spending attempts',
  ended: 'the outage is over',
  failing: 'a worker is making no progress',
  running: 'the worker is working again',
  stopped: 'the failing worker was stopped',
};

function resultFor(event: SourceEvent): HealthCheckResult {
  const { type: check, source, state } = event;
  const error = 'error' in event ? event.error : undefined;
  return {
    check,
    subject: source,
    status: state === 'began' || state === 'failing' ? 'unhealthy' : 'healthy',
    summary: `${source}: ${SUMMARIES[state]}`,
    scope: 'instance',
    causes: error ? [{ cause: foldCause(errorLine(error)), count: 1 }] : [],
    nextCommand: holdfastCommand('status', '--source', source),
  };
}

/** The latest that this process has said of each source's outages and workers. */
export class SourceEvents {
  private readonly latest = new Map<string, HealthCheckResult>();

  record(event: SourceEvent): HealthCheckResult {
    const result = resultFor(event);
    this.latest.set(`${event.type} ${event.source}`, result);
    return result;
  }

  check(): HealthCheckResult[] {
    return [...this.latest.values()];
  }
}
