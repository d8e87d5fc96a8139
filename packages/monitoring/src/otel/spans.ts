import type { Span } from '@opentelemetry/api';

import { errorLine, type Attempt, type AttemptResult, type Instrumentation } from '@holdfast/core';

import { SCOPE_NAME, type OpenTelemetry } from './api';
import { errorTypeOf, operationOf, type Attributes } from './attributes';
import { producerContext } from './producer-context';

function attributesOf(attempt: Attempt): Attributes {
  const attributes = operationOf(attempt);
  attributes['messaging.operation.type'] = 'process';
  attributes['messaging.message.id'] = attempt.messageId;
  attributes['messaging.message.conversation_id'] = attempt.correlationId;
  attributes['holdfast.attempt'] = attempt.attempt;
  if (attempt.system === 'servicebus')
    attributes['messaging.servicebus.message.delivery_count'] = attempt.deliveryCount;
  return attributes;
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
  span.setStatus({ code: api.SpanStatusCode.ERROR, message: error && errorLine(error) });
  if (error) span.recordException({ name: error.type, message: error.message, stack: error.stack });
}

/** Runs each attempt inside a consumer span that links to the message's producer. */
export function attemptSpans(api: OpenTelemetry): Instrumentation {
  return {
    aroundAttempt(attempt, run) {
      const producer = producerContext(api, attempt.properties);
      const options = {
        kind: api.SpanKind.CONSUMER,
        attributes: attributesOf(attempt),
        links: producer && [{ context: producer }],
      };
      const name = `process ${options.attributes['messaging.destination.name']}`;
      // Looked up each time, so that it does not matter whether the SDK starts before or after us.
      return api.trace.getTracer(SCOPE_NAME).startActiveSpan(name, options, async (span) => {
        try {
          const result = await run();
          if (span.isRecording()) recordResult(api, span, result);
        } finally {
          span.end();
        }
      });
    },
  };
}
