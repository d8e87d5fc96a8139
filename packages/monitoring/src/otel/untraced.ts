import type { OpenTelemetry } from './api';

// What `suppressTracing` of @opentelemetry/core sets, and every SDK tracer honours.
const SUPPRESS_TRACING = Symbol.for('OpenTelemetry SDK Context Key SUPPRESS_TRACING');

let api: OpenTelemetry | undefined;

export function suppressTracingThrough(loaded: OpenTelemetry | undefined): void {
  api = loaded;
}

/** Keeps a request from the app's HTTP instrumentation, whose span would hold the whole URL. */
export function untraced<Result>(request: () => Result): Result {
  if (!api) return request();
  return api.context.with(api.ROOT_CONTEXT.setValue(SUPPRESS_TRACING, true), request);
}
