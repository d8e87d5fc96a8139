import { context, metrics, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';

/** Registers the real SDK, sampling every span. Spans are batched and counted, but sent nowhere. */
export function startSdk(): { exportedSpans(): number } {
  let exported = 0;
  const batches = new BatchSpanProcessor({
    export(spans, done) {
      exported += spans.length;
      done({ code: 0 });
    },
    shutdown: async () => {},
  });
  const exporter = new InMemoryMetricExporter(AggregationTemporality.DELTA);
  const readers = [new PeriodicExportingMetricReader({ exporter })];
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [batches] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers }));
  return { exportedSpans: () => exported };
}
