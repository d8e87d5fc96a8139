import type { Attempt, AttemptResult, KeyTag } from '@holdfast/core';

import { isRequestedWait } from '../results';

export type Attributes = Record<string, string | number | undefined>;

/** The entity that a source names, under the messaging conventions. */
export function destinationOf(source: string): Attributes {
  const [destination, subscription] = source.split('/subscriptions/');
  const attributes: Attributes = { 'messaging.destination.name': destination };
  if (subscription) attributes['messaging.destination.subscription.name'] = subscription;
  return attributes;
}

/** What the spans and the metrics of a source's attempts have in common. */
export function operationOf({ system, source }: Attempt): Attributes {
  const attributes = destinationOf(source);
  attributes['messaging.system'] = system;
  attributes['messaging.operation.name'] = 'process';
  return attributes;
}

export function errorTypeOf(result: AttemptResult): string | undefined {
  const { action, error, failureKind } = result;
  return action === 'complete' || isRequestedWait(result)
    ? undefined
    : (error?.type ?? failureKind ?? action);
}

/** What metrics call a policy. One that belongs to a key may be named after it, so its name stays out. */
export const metricNameOf = ({ name, keyed }: { name?: string; keyed?: KeyTag }): string =>
  keyed?.metricName ?? name ?? 'default';

const MAX_VALUES = 100;

/** Lets the first 100 values of an attribute through. Each costs a time series, so later ones share one. */
export function boundedValues(): (value: string) => string {
  const seen = new Set<string>();
  return (value) => {
    if (seen.size < MAX_VALUES) seen.add(value);
    return seen.has(value) ? value : '_OTHER';
  };
}
