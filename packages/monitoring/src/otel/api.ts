import { HoldfastError } from '@holdfast/core';

export type OpenTelemetry = typeof import('@opentelemetry/api');

/** The name that our tracer and meter go by. */
export const SCOPE_NAME = 'holdfast';

export function loadApi(): OpenTelemetry {
  try {
    return require('@opentelemetry/api') as OpenTelemetry;
  } catch (cause) {
    throw new HoldfastError(
      'instrument: @opentelemetry/api could not be loaded. Install it beside your OpenTelemetry SDK.',
      { cause },
    );
  }
}
