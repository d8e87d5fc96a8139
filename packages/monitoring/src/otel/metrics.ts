import type { Counter, Gauge, Meter } from '@opentelemetry/api';

import { describeError, type TelemetryEvent } from '@holdfast/core';

import { boundedValues, destinationOf, metricNameOf } from './attributes';
import { OutcomeMetrics } from './outcome-metrics';

const STATE_NUMBERS = { closed: 0, 'half-open': 1, open: 2, isolated: 3 };

/** Turns events into the measurements of one meter. */
export class Metrics {
  private readonly outcomes: OutcomeMetrics;
  private readonly retries: Counter;
  private readonly refusals: Counter;
  private readonly circuitChanges: Counter;
  private readonly deadLetters: Counter;
  private readonly depth: Gauge;
  private readonly circuitStates = new Map<string, number>();
  private readonly outages = new Map<string, number>();
  private readonly errorType = boundedValues();
  private readonly policyName = boundedValues();
  private readonly circuitName = boundedValues();

  constructor(meter: Meter) {
    const counter = (name: string, unit: string, description: string): Counter =>
      meter.createCounter(name, { unit, description });
    this.outcomes = new OutcomeMetrics(meter, this.errorType);
    this.retries = counter('holdfast.retries', '{retry}', 'Calls tried again in the process');
    this.refusals = counter('holdfast.rate_limit.refusals', '{call}', 'Calls over a rate limit');
    this.circuitChanges = counter('holdfast.circuit.changes', '{change}', 'Circuit changes');
    this.deadLetters = counter('holdfast.dlq.drained', '{message}', 'Dead letters drained');
    this.depth = meter.createGauge('holdfast.dlq.depth', {
      unit: '{message}',
      description: "The fleet's unresolved dead letters, as last counted",
    });

    // Observed, so that a circuit that stays open shows in every export, not only in the first.
    const state = meter.createObservableGauge('holdfast.circuit.state', {
      description: '0 closed, 1 half-open, 2 open, 3 isolated',
    });
    state.addCallback((result) => {
      for (const [name, value] of this.circuitStates)
        result.observe(value, { 'holdfast.circuit.name': name });
    });
    const outage = meter.createObservableGauge('holdfast.outage', {
      description: "1 while a handler's failures are taken for an outage, and 0 after",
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
      case 'circuit':
        return this.recordCircuit(event);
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
    this.circuitStates.clear();
  }

  private recordCircuit(change: Extract<TelemetryEvent, { type: 'circuit' }>): void {
    const name = this.circuitName(change.name);
    this.circuitStates.set(name, STATE_NUMBERS[change.state]);
    this.circuitChanges.add(1, {
      'holdfast.circuit.name': name,
      'holdfast.circuit.state': change.state,
    });
  }
}
