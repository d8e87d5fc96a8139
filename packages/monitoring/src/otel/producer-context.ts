import type { SpanContext } from '@opentelemetry/api';

import { plainValue } from '@holdfast/service-bus';

import type { OpenTelemetry } from './api';

// Versions after 00 may add fields.
const TRACEPARENT =
  /^(?!ff)(?:00(?!.{54})|(?!00)[\da-f]{2})-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?:-|$)/;

const TRACE_PROPERTY = /^(?:traceparent|tracestate|diagnostic-id)$/i;

/** By their names in lower case, since senders differ in how they spell them. */
function traceProperties(properties: Readonly<Record<string, unknown>>): Map<string, string> {
  const found = new Map<string, string>();
  for (const name in properties) {
    // A trigger's properties keep their AMQP types.
    const value = TRACE_PROPERTY.test(name) && plainValue(properties[name]);
    if (typeof value === 'string') found.set(name.toLowerCase(), value);
  }
  return found;
}

/** The span that sent a message: `traceparent` if it is valid, or else the Azure SDKs' `Diagnostic-Id`. */
export function producerContext(
  api: OpenTelemetry,
  properties: Readonly<Record<string, unknown>>,
): SpanContext | undefined {
  const texts = traceProperties(properties);
  for (const name of ['traceparent', 'diagnostic-id']) {
    const [, traceId, spanId, flags] = TRACEPARENT.exec(texts.get(name) ?? '') ?? [];
    if (!traceId || !spanId || !flags) continue;
    const context = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
    if (!api.isSpanContextValid(context)) continue;
    const state = texts.get('tracestate');
    return state ? { ...context, traceState: api.createTraceState(state) } : context;
  }
  return undefined;
}
