import type { LineWriter, Logger, LogLevel } from './log-port';
import { isError, loggable } from './loggable';

/** Where lines go, if anywhere. */
export type LineSink = LineWriter | undefined;

const withBigInts = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

/** The arguments of a call to pino as one JSON line. */
function lineOf(bindings: object, [first, ...rest]: unknown[]): string {
  const hasFields = typeof first === 'object' && first !== null;
  const fields = isError(first) ? { err: first } : hasFields && first;
  const words = (hasFields ? rest : [first, ...rest]).filter((word) => word !== undefined);
  // Not imported, which would slow the start of every app.
  const msg = process.getBuiltinModule('node:util').format(...words.map(loggable));
  return JSON.stringify(loggable({ msg, ...bindings, ...fields }), withBigInts);
}

/**
 * pino's interface on something that takes lines, such as `console` or an invocation's log. `stamps` adds
 * the level and the time, which the Functions host does itself.
 */
export function lineLogger(sink: () => LineSink, { bindings = {}, stamps = false } = {}): Logger {
  const method =
    (level: LogLevel) =>
    (...args: unknown[]): void =>
      sink()?.[level](lineOf({ ...(stamps && { level, time: new Date() }), ...bindings }, args));
  const logger = {
    trace: method('debug'),
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
    fatal: method('error'),
    child: (more: object) => lineLogger(sink, { bindings: { ...bindings, ...more }, stamps }),
  };
  return logger;
}
