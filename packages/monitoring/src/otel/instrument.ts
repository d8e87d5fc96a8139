import {
  ALERT_RETRY_NAME,
  describeError,
  setInstrumentation,
  telemetry,
  type Subscription,
  type TelemetryEvent,
} from '@holdfast/core';

import { loadApi, SCOPE_NAME, type OpenTelemetry } from './api';
import type { Attributes } from './attributes';
import { Metrics } from './metrics';
import { attemptSpans } from './spans';

let current: Subscription | undefined;
const metricsOf = new WeakMap<object, Metrics>();

type CallEvent = Extract<TelemetryEvent, { type: 'retry' | 'hedge' | 'chaos' }>;

function spanAttributesOf(event: CallEvent): Attributes {
  switch (event.type) {
    case 'retry':
      return {
        'holdfast.call.attempt': event.attempt,
        'holdfast.delay_ms': event.delayMs,
        'error.type': describeError(event.error).type,
      };
    case 'hedge':
      return { 'holdfast.hedge.result': event.result };
    case 'chaos':
      return { 'holdfast.chaos.fault': event.fault, 'holdfast.chaos.when': event.when };
  }
}

function addToSpan(api: OpenTelemetry, event: TelemetryEvent): void {
  if (event.type !== 'retry' && event.type !== 'hedge' && event.type !== 'chaos') return;
  const span = api.trace.getActiveSpan();
  if (!span?.isRecording()) return;
  const name = { 'holdfast.policy.name': event.name ?? 'default' };
  span.addEvent(`holdfast.${event.type}`, { ...name, ...spanAttributesOf(event) });
}

// Looked up each time: a meter that was taken before the SDK started would stay silent for good.
function currentMetrics(api: OpenTelemetry): Metrics {
  const provider = api.metrics.getMeterProvider();
  let metrics = metricsOf.get(provider);
  if (!metrics) metricsOf.set(provider, (metrics = new Metrics(provider.getMeter(SCOPE_NAME))));
  return metrics;
}

function start(api: OpenTelemetry): Subscription {
  const listening = telemetry.on((event) => {
    if (event.type === 'retry' && event.name === ALERT_RETRY_NAME) return;
    currentMetrics(api).record(event);
    addToSpan(api, event);
  });
  setInstrumentation(attemptSpans(api));

  const subscription = {
    dispose() {
      if (current !== subscription) return;
      current = undefined;
      listening.dispose();
      currentMetrics(api).forgetStates();
      setInstrumentation(undefined);
    },
  };
  return subscription;
}

/**
 * Reports spans and metrics to the OpenTelemetry SDK that the app registers, before or after this
 * call. It needs `@opentelemetry/api`. A second call changes nothing.
 */
export function instrument(): Subscription {
  return (current ??= start(loadApi()));
}
