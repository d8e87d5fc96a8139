import type { Span, SpanOptions } from '@opentelemetry/api';

import { errorLine, type Attempt, type AttemptResult, type Instrumentation } from '@holdfast/core';

import { isRequestedWait } from '../results';
import { SCOPE_NAME, type OpenTelemetry } from './api';
import { errorTypeOf, operationOf } from './attributes';
import { producerContext } from './producer-context';

// One by one, and only on a span that records: the SDK copies what a span starts with three times.
function recordAttempt(span: Span, attempt: Attempt): void {
  span.setAttribute('messaging.message.id', attempt.messageId);
  span.setAttribute('holdfast.attempt', attempt.attempt);
  if (attempt.correlationId !== undefined)
    span.setAttribute('messaging.message.conversation_id', attempt.correlationId);
  if (attempt.system === 'servicebus')
    span.setAttribute('messaging.servicebus.message.delivery_count', attempt.deliveryCount);
}

function recordResult(api: OpenTelemetry, span: Span, result: AttemptResult): void {
  const { action, error } = result;
  span.setAttribute('holdfast.action', action);
  if (action === 'complete') return;
  span.setAttributes({
    'error.type': errorTypeOf(result),
    'holdfast.failure.kind': result.failureKind,
    'holdfast.delay_ms': result.delayMs,
    'holdfast.dead_letter.reason': action === 'dead-letter' ? result.reason : undefined,
  });
  if (isRequestedWait(result)) return;
  span.setStatus({ code: api.SpanStatusCode.ERROR, message: error && errorLine(error) });
  if (error) span.recordException({ name: error.type, message: error.message, stack: error.stack });
}

/** What a sampler can use: the operation, and the link to the producer. */
function optionsFor(api: OpenTelemetry, attempt: Attempt): SpanOptions {
  const attributes = operationOf(attempt);
  attributes['messaging.operation.type'] = 'process';
  const producer = producerContext(api, attempt.properties);
  return { kind: api.SpanKind.CONSUMER, attributes, links: producer && [{ context: producer }] };
}

/** Runs each attempt inside a consumer span that links to the message's producer. */
export function attemptSpans(api: OpenTelemetry): Instrumentation {
  return {
    aroundAttempt(attempt, run) {
      const options = optionsFor(api, attempt);
      const name = `process ${options.attributes?.['messaging.destination.name']}`;
      // Looked up each time, so that it does not matter whether the SDK starts before or after us.
      return api.trace.getTracer(SCOPE_NAME).startActiveSpan(name, options, async (span) => {
        try {
          if (!span.isRecording()) return void run();
          recordAttempt(span, attempt);
          recordResult(api, span, await run());
        } finally {
          span.end();
        }
      });
    },
  };
}
