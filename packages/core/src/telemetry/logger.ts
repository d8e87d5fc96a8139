import { notify } from '../async/events';
import { lineLogger } from './line-logger';
import type { Logger, LoggerOption, LogLevel } from './log-port';
import { isError, loggable, loggableWithErrors } from './loggable';

type Clean = (args: unknown[]) => unknown[];

const withDescriptions: Clean = ([first, ...rest]) =>
  [isError(first) ? { err: first } : first, ...rest].map(loggable);

const withErrors: Clean = (args) => args.map(loggableWithErrors);

/** The logger with the arguments of every method cleaned: it may have levels of its own. */
function cleaning(logger: Logger, clean: Clean): Logger {
  // A proxy of the logger itself could not replace the methods of a frozen one.
  return new Proxy(Object.create(logger) as Logger, {
    set: (_target, name, value) => Reflect.set(logger, name, value),
    get(_target, name) {
      const member: unknown = Reflect.get(logger, name);
      if (typeof member !== 'function') return member;
      if (name !== 'child')
        return (...args: unknown[]): unknown => member.apply(logger, clean(args));
      return (bindings: object, ...options: unknown[]) =>
        cleaning(member.call(logger, ...clean([bindings]), ...options) as Logger, clean);
    },
  });
}

let loaded: Logger | undefined;

/** pino on standard output, loaded on first use. */
function standardOutput(): Logger {
  return (loaded ??= (require('pino') as typeof import('pino')).pino({
    name: 'holdfast',
    // pino's own copies every field of an error, and ours have been described already.
    serializers: { err: (description: unknown) => description },
  }));
}

/** The logger that a `logger` option stands for. Whatever it is given is made safe to log. */
export function toLogger(option: LoggerOption | undefined): Logger {
  if (!option) return cleaning(standardOutput(), withDescriptions);
  if ('child' in option) return cleaning(option, withErrors);
  return lineLogger(() => option, { stamps: true });
}

/** Writes one of our own lines. A logger that throws cannot change an outcome. */
export function log(
  logger: LoggerOption | undefined,
  level: LogLevel,
  fields: object,
  message: string,
): void {
  // Our own fields are safe as they are.
  const given = logger ?? standardOutput();
  const target = 'child' in given ? given : toLogger(given);
  notify((to) => to[level](fields, message), target);
}
