import type { Counter, Gauge, Meter } from '@opentelemetry/api';

import { describeError, type TelemetryEvent } from '@holdfast/core';

import { boundedValues, destinationOf, metricNameOf } from './attributes';
import { CircuitMetrics } from './circuit-metrics';
import { OutcomeMetrics } from './outcome-metrics';

/** Turns events into the measurements of one meter. */
export class Metrics {
  private readonly outcomes: OutcomeMetrics;
  private readonly retries: Counter;
  private readonly refusals: Counter;
  private readonly hedges: Counter;
  private readonly injections: Counter;
  private readonly keyChanges: Counter;
  private readonly circuits: CircuitMetrics;
  private readonly deadLetters: Counter;
  private readonly depth: Gauge;
  private readonly outages = new Map<string, number>();
  private readonly errorType = boundedValues();
  private readonly policyName = boundedValues();

  constructor(meter: Meter) {
    const counter = (name: string, unit: string, description: string): Counter =>
      meter.createCounter(name, { unit, description });
    this.outcomes = new OutcomeMetrics(meter, this.errorType);
    this.retries = counter('holdfast.retries', '{retry}', 'Calls tried again in the process');
    this.refusals = counter('holdfast.rate_limit.refusals', '{call}', 'Calls over a rate limit');
    this.hedges = counter(
      'holdfast.hedges',
      '{hedge}',
      'Calls slow enough for a hedged second try',
    );
    this.injections = counter('holdfast.chaos.faults', '{fault}', 'Faults injected on purpose');
    this.keyChanges = counter(
      'holdfast.keyed.changes',
      '{key}',
      'Keys evicted, or added beyond maxKeys',
    );
    this.circuits = new CircuitMetrics(meter);
    this.deadLetters = counter('holdfast.dlq.drained', '{message}', 'Dead letters drained');
    this.depth = meter.createGauge('holdfast.dlq.depth', {
      unit: '{message}',
      description: "The fleet's unresolved dead letters, as last counted",
    });

    const outage = meter.createObservableGauge('holdfast.outage', {
      description: '1 while a handler is in an outage, and 0 after it',
    });
    outage.addCallback((result) => {
      for (const [source, value] of this.outages) result.observe(value, destinationOf(source));
    });
  }

  record(event: TelemetryEvent): void {
    switch (event.type) {
      case 'outcome':
        return this.outcomes.record(event);
      case 'retry':
        return this.retries.add(1, {
          'holdfast.policy.name': this.policyName(metricNameOf(event)),
          'error.type': this.errorType(describeError(event.error).type),
        });
      case 'rate-limited':
        return this.refusals.add(1, {
          'holdfast.policy.name': this.policyName(metricNameOf(event)),
        });
      case 'hedge':
        return this.hedges.add(1, {
          'holdfast.policy.name': this.policyName(metricNameOf(event)),
          'holdfast.hedge.result': event.result,
        });
      case 'chaos':
        return this.injections.add(1, {
          'holdfast.policy.name': this.policyName(metricNameOf(event)),
          'holdfast.chaos.fault': event.fault,
        });
      case 'keyed':
        return this.keyChanges.add(1, {
          'holdfast.policy.name': this.policyName(event.name),
          'holdfast.keyed.change': event.change,
        });
      case 'circuit':
        return this.circuits.record(event);
      case 'outage':
        return void this.outages.set(event.source, Number(event.state === 'began'));
      case 'worker':
        return;
      case 'dead-letters':
        return this.deadLetters.add(event.count, {
          ...destinationOf(event.source),
          'holdfast.action': event.action,
        });
      case 'dead-letter-depth':
        return this.depth.record(event.count, {
          ...destinationOf(event.source),
          'holdfast.dlq.location': event.location,
        });
    }
  }

  /** For when changes are no longer followed, and the last state would go stale. */
  forgetStates(): void {
    this.outages.clear();
    this.circuits.forgetStates();
  }
}
