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

/** pino's interface on something that takes lines, such as `console` or an invocation's log. */
export function lineLogger(sink: () => LineSink, bindings: object = {}): Logger {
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
    child: (more: object) => lineLogger(sink, { ...bindings, ...more }),
  };
  return logger;
}
