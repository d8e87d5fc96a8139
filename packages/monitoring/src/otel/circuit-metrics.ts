import type { Counter, Meter, ObservableResult } from '@opentelemetry/api';

import type { KeyTag, TelemetryEvent } from '@holdfast/core';

import { boundedValues, metricNameOf } from './attributes';

const STATE_NUMBERS = { closed: 0, 'half-open': 1, open: 2, isolated: 3 };

/** The circuits that share one value of the name attribute, such as those of a `keyed`, and are not closed. */
type Unclosed = Map<KeyTag | undefined, Map<string, number>>;

const worstOf = (states: number[]): number => states.reduce((a, b) => Math.max(a, b), 0);

/** The metrics of circuits. A closed one is forgotten, so keys that come and go leave nothing behind. */
export class CircuitMetrics {
  private readonly changes: Counter;
  private readonly unclosed = new Map<string, Unclosed>();
  private readonly circuitName = boundedValues();

  constructor(meter: Meter) {
    this.changes = meter.createCounter('holdfast.circuit.changes', {
      unit: '{change}',
      description: 'Circuit changes',
    });
    // Observed, so that a circuit that stays open shows in every export, not only in the first.
    meter
      .createObservableGauge('holdfast.circuit.state', {
        description: '0 closed, 1 half-open, 2 open, 3 isolated',
      })
      .addCallback((result) => this.observe(result, worstOf));
    meter
      .createObservableGauge('holdfast.circuit.unclosed', {
        unit: '{circuit}',
        description: 'Circuits that are open, half-open or isolated',
      })
      .addCallback((result) => this.observe(result, (states) => states.length));
  }

  record(change: Extract<TelemetryEvent, { type: 'circuit' }>): void {
    const { name, keyed, state } = change;
    const label = this.circuitName(metricNameOf(change));
    this.changes.add(1, { 'holdfast.circuit.name': label, 'holdfast.circuit.state': state });

    const byKey: Unclosed = this.unclosed.get(label) ?? new Map();
    const byName = byKey.get(keyed) ?? new Map<string, number>();
    this.unclosed.set(label, byKey.set(keyed, byName.set(name, STATE_NUMBERS[state])));
    if (state === 'closed') byName.delete(name);
    if (byName.size === 0) byKey.delete(keyed);
  }

  forgetStates(): void {
    this.unclosed.clear();
  }

  private observe(result: ObservableResult, summarise: (states: number[]) => number): void {
    for (const [label, byKey] of this.unclosed) {
      const states = [...byKey.values()].flatMap((byName) => [...byName.values()]);
      result.observe(summarise(states), { 'holdfast.circuit.name': label });
    }
  }
}
