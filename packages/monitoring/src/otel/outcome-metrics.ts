import type { Histogram, Meter, MetricOptions } from '@opentelemetry/api';

import type { TelemetryEvent } from '@holdfast/core';

import { boundedValues, errorTypeOf, operationOf, type Attributes } from './attributes';

type Outcome = Extract<TelemetryEvent, { type: 'outcome' }>;

interface Total {
  attributes: Attributes;
  count: number;
}

/** The two totals that one kind of outcome adds to. */
interface Series {
  operation: Total;
  outcome: Total;
}

// The conventions' buckets, and more for handlers that take minutes.
const SECONDS = [
  0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 30, 60, 300,
];

/** A counter that is read at each export. The SDK's own sorts and serializes the attributes at each add. */
class Totals {
  private readonly totals = new Map<string, Total>();

  constructor(meter: Meter, name: string, options: MetricOptions) {
    meter.createObservableCounter(name, options).addCallback((result) => {
      for (const { count, attributes } of this.totals.values()) result.observe(count, attributes);
    });
  }

  totalFor(attributes: Attributes): Total {
    const key = JSON.stringify(attributes);
    const total = this.totals.get(key) ?? { attributes, count: 0 };
    this.totals.set(key, total);
    return total;
  }
}

/** The measurements that every attempt makes. */
export class OutcomeMetrics {
  private readonly consumed: Totals;
  private readonly outcomes: Totals;
  private readonly duration: Histogram;
  private readonly series = new Map<string, Series>();
  private readonly boundedReason = boundedValues();

  constructor(
    meter: Meter,
    private readonly boundedErrorType: (type: string) => string,
  ) {
    this.consumed = new Totals(meter, 'messaging.client.consumed.messages', {
      unit: '{message}',
      description: 'Deliveries',
    });
    this.outcomes = new Totals(meter, 'holdfast.outcomes', {
      unit: '{attempt}',
      description: 'Attempts, by what became of them',
    });
    this.duration = meter.createHistogram('messaging.process.duration', {
      unit: 's',
      description: 'The duration of an attempt',
      advice: { explicitBucketBoundaries: SECONDS },
    });
  }

  record(outcome: Outcome): void {
    const { system, source, action, failureKind } = outcome;
    // A handler may give any reason.
    const reason = outcome.reason && this.boundedReason(outcome.reason);
    const type = errorTypeOf(outcome);
    const errorType = type && this.boundedErrorType(type);
    const key = `${system} ${source} ${errorType} ${action} ${failureKind} ${reason}`;
    let series = this.series.get(key);
    if (!series) this.series.set(key, (series = this.seriesFor({ ...outcome, reason }, errorType)));
    series.operation.count++;
    series.outcome.count++;
    this.duration.record(outcome.durationMs / 1_000, series.operation.attributes);
  }

  private seriesFor(outcome: Outcome, errorType: string | undefined): Series {
    const { action, failureKind, reason } = outcome;
    const operation = { ...operationOf(outcome), ...(errorType && { 'error.type': errorType }) };
    return {
      operation: this.consumed.totalFor(operation),
      outcome: this.outcomes.totalFor({
        ...operation,
        'holdfast.action': action,
        ...(failureKind && { 'holdfast.failure.kind': failureKind }),
        ...(reason && { 'holdfast.dead_letter.reason': reason }),
      }),
    };
  }
}
