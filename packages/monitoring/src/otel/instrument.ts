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
import { suppressTracingThrough } from './untraced';

let current: Subscription | undefined;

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

function start(api: OpenTelemetry): Subscription {
  let provider: unknown;
  let metrics: Metrics | undefined;
  const listening = telemetry.on((event) => {
    if (event.type === 'retry' && event.name === ALERT_RETRY_NAME) return;
    // A meter that was taken before the SDK started would stay silent for good.
    if (provider !== api.metrics.getMeterProvider()) {
      provider = api.metrics.getMeterProvider();
      const meter = api.metrics.getMeter(SCOPE_NAME);
      metrics?.dispose();
      metrics = meter === api.createNoopMeter() ? undefined : new Metrics(meter);
    }
    metrics?.record(event);
    addRetryToSpan(api, event);
  });
  setInstrumentation(attemptSpans(api));
  suppressTracingThrough(api);

  const subscription = {
    dispose() {
      if (current !== subscription) return;
      current = undefined;
      listening.dispose();
      metrics?.dispose();
      setInstrumentation(undefined);
      suppressTracingThrough(undefined);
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
