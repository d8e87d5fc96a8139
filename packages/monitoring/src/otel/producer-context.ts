import type { SpanContext } from '@opentelemetry/api';

import { plainValue } from '@holdfast/service-bus';

import type { OpenTelemetry } from './api';

// Versions after 00 may add fields.
const TRACEPARENT =
  /^(?!ff)(?:00(?!.{54})|(?!00)[\da-f]{2})-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?:-|$)/;

function textOf(properties: Readonly<Record<string, unknown>>, name: string): string | undefined {
  const key = Object.keys(properties).find((candidate) => candidate.toLowerCase() === name);
  // A trigger's properties keep their AMQP types.
  const value = key && plainValue(properties[key]);
  return typeof value === 'string' ? value : undefined;
}

/** The span that sent a message: `traceparent` if it is valid, or else the Azure SDKs' `Diagnostic-Id`. */
export function producerContext(
  api: OpenTelemetry,
  properties: Readonly<Record<string, unknown>>,
): SpanContext | undefined {
  for (const name of ['traceparent', 'diagnostic-id']) {
    const [, traceId, spanId, flags] = TRACEPARENT.exec(textOf(properties, name) ?? '') ?? [];
    if (!traceId || !spanId || !flags) continue;
    const context = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
    if (!api.isSpanContextValid(context)) continue;
    const state = textOf(properties, 'tracestate');
    return state ? { ...context, traceState: api.createTraceState(state) } : context;
  }
  return undefined;
}
