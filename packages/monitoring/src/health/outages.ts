import { errorLine, type TelemetryEvent } from '@holdfast/core';

import { holdfastCommand } from '../commands';
import { foldCause } from '../incidents/causes';
import type { HealthCheckResult } from './check';

type OutageEvent = Extract<TelemetryEvent, { type: 'outage' }>;

function resultFor(event: OutageEvent): HealthCheckResult {
  const { source } = event;
  const isOver = event.state === 'ended';
  const error = isOver ? undefined : event.error;
  return {
    check: 'outage',
    subject: source,
    status: isOver ? 'healthy' : 'unhealthy',
    summary: isOver
      ? `${source}: the outage is over`
      : `${source}: every message fails, so they wait without spending attempts`,
    scope: 'instance',
    causes: error ? [{ cause: foldCause(errorLine(error)), count: 1 }] : [],
    nextCommand: holdfastCommand('dlq', 'stats', '--source', source),
  };
}

/** The sources whose failures this process has taken for an outage. */
export class Outages {
  private readonly latest = new Map<string, HealthCheckResult>();

  record(event: OutageEvent): HealthCheckResult {
    const result = resultFor(event);
    this.latest.set(event.source, result);
    return result;
  }

  check(): HealthCheckResult[] {
    return [...this.latest.values()];
  }
}
