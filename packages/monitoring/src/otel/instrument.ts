import {
  ALERT_RETRY_NAME,
  describeError,
  setInstrumentation,
  telemetry,
  type Subscription,
  type TelemetryEvent,
} from '@holdfast/core';

import { loadApi, SCOPE_NAME, type OpenTelemetry } from './api';
import { Metrics } from './metrics';
import { attemptSpans } from './spans';

let current: Subscription | undefined;
const metricsOf = new WeakMap<object, Metrics>();

function addRetryToSpan(api: OpenTelemetry, event: TelemetryEvent): void {
  const span = event.type === 'retry' && api.trace.getActiveSpan();
  if (!span || !span.isRecording()) return;
  span.addEvent('holdfast.retry', {
    'holdfast.policy.name': event.name ?? 'default',
    'holdfast.call.attempt': event.attempt,
    'holdfast.delay_ms': event.delayMs,
    'error.type': describeError(event.error).type,
  });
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
    addRetryToSpan(api, event);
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
