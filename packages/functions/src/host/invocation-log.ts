import { format, types } from 'node:util';

import type { InvocationContext } from '@azure/functions';
import { loggable, type Logger, type LogLevel } from '@holdfast/core';

/** Where lines go, if anywhere. */
export type Sink = Pick<InvocationContext, LogLevel> | undefined;

const withBigInts = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

/** The arguments of a call to pino as one JSON line. The host adds the time and the level. */
function lineOf(bindings: object, [first, ...rest]: unknown[]): string {
  const hasFields = typeof first === 'object' && first !== null;
  const fields = types.isNativeError(first) ? { err: first } : hasFields && first;
  const words = (hasFields ? rest : [first, ...rest]).filter((word) => word !== undefined);
  const msg = format(...words.map(loggable));
  return JSON.stringify(loggable({ msg, ...bindings, ...fields }), withBigInts);
}

/**
 * pino's interface on an invocation's log. What goes to standard output reaches Application
 * Insights with no level, and belongs to no invocation.
 */
export function invocationLogger(sink: () => Sink, bindings: object = {}): Logger {
  const method =
    (level: LogLevel) =>
    (...args: unknown[]): void =>
      sink()?.[level](lineOf(bindings, args));
  const logger = {
    trace: method('debug'),
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
    fatal: method('error'),
    child: (more: object) => invocationLogger(sink, { ...bindings, ...more }),
  };
  return logger;
}
