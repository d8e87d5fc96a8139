import { notify } from './events';

/** pino's call shape: fields then a message, or a message alone. */
export interface LogMethod {
  (fields: object, message?: string): void;
  (message: string): void;
}

/** The part of pino's interface that holdfast uses. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
  child(bindings: Record<string, unknown>): Logger;
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

let standardOutput: Logger | undefined;

/** pino on standard output, loaded on first use. */
export function defaultLogger(): Logger {
  const { pino } = require('pino') as typeof import('pino');
  return (standardOutput ??= pino({ name: 'holdfast' }));
}

/** Writes one of our own lines. A logger that throws cannot change an outcome. */
export function log(
  logger: Logger | undefined,
  level: LogLevel,
  fields: object,
  message: string,
): void {
  notify((target) => target[level](fields, message), logger ?? defaultLogger());
}
