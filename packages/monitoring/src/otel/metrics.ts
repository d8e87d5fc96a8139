import type { Counter, Gauge, Histogram, Meter } from '@opentelemetry/api';

import { describeError, type TelemetryEvent } from '@holdfast/core';

import { boundedValues, destinationOf, errorTypeOf, operationOf } from './attributes';

type Happened<Type> = Extract<TelemetryEvent, { type: Type }>;

// The conventions' buckets, and more for handlers that take minutes.
const SECONDS = [
  0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 30, 60, 300,
];

const STATE_NUMBERS = { closed: 0, 'half-open': 1, open: 2, isolated: 3 };

/** Turns events into the measurements of one meter. */
export class Metrics {
  private readonly consumed: Counter;
  private readonly duration: Histogram;
  private readonly outcomes: Counter;
  private readonly retries: Counter;
  private readonly circuitChanges: Counter;
  private readonly deadLetters: Counter;
  private readonly depth: Gauge;
  private readonly circuitStates = new Map<string, number>();
  private readonly errorType = boundedValues();
  private readonly policyName = boundedValues();
  private readonly circuitName = boundedValues();

  /** Stops reporting the circuits' states. */
  readonly dispose: () => void;

  constructor(meter: Meter) {
    const counter = (name: string, unit: string, description: string): Counter =>
      meter.createCounter(name, { unit, description });
    this.consumed = counter('messaging.client.consumed.messages', '{message}', 'Deliveries');
    this.outcomes = counter('holdfast.outcomes', '{attempt}', 'Attempts, by what became of them');
    this.retries = counter('holdfast.retries', '{retry}', 'Calls tried again in the process');
    this.circuitChanges = counter('holdfast.circuit.changes', '{change}', 'Circuit changes');
    this.deadLetters = counter('holdfast.dlq.drained', '{message}', 'Dead letters drained');
    this.duration = meter.createHistogram('messaging.process.duration', {
      unit: 's',
      description: 'The duration of an attempt',
      advice: { explicitBucketBoundaries: SECONDS },
    });
    this.depth = meter.createGauge('holdfast.dlq.depth', {
      unit: '{message}',
      description: "The fleet's unresolved dead letters, as last counted",
    });

    // Observed, so that a circuit that stays open shows in every export, not only in the first.
    const state = meter.createObservableGauge('holdfast.circuit.state', {
      description: '0 closed, 1 half-open, 2 open, 3 isolated',
    });
    const observe: Parameters<typeof state.addCallback>[0] = (result) => {
      for (const [name, value] of this.circuitStates)
        result.observe(value, { 'holdfast.circuit.name': name });
    };
    state.addCallback(observe);
    this.dispose = () => state.removeCallback(observe);
  }

  record(event: TelemetryEvent): void {
    switch (event.type) {
      case 'outcome':
        return this.recordOutcome(event);
      case 'retry':
        return this.retries.add(1, {
          'holdfast.policy.name': this.policyName(event.name ?? 'default'),
          'error.type': this.errorType(describeError(event.error).type),
        });
      case 'circuit':
        return this.recordCircuit(event);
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

  private recordOutcome(outcome: Happened<'outcome'>): void {
    const { action, failureKind, reason } = outcome;
    const errorType = errorTypeOf(outcome);
    const attributes = operationOf(outcome);
    if (errorType) attributes['error.type'] = this.errorType(errorType);
    this.consumed.add(1, attributes);
    this.duration.record(outcome.durationMs / 1_000, attributes);

    const details: typeof attributes = { ...attributes, 'holdfast.action': action };
    if (failureKind) details['holdfast.failure.kind'] = failureKind;
    if (reason) details['holdfast.dead_letter.reason'] = reason;
    this.outcomes.add(1, details);
  }

  private recordCircuit(change: Happened<'circuit'>): void {
    const name = this.circuitName(change.name);
    this.circuitStates.set(name, STATE_NUMBERS[change.state]);
    this.circuitChanges.add(1, {
      'holdfast.circuit.name': name,
      'holdfast.circuit.state': change.state,
    });
  }
}
