import { notify } from '../async/events';
import { lineLogger } from './line-logger';
import type { Logger, LoggerOption, LogLevel } from './log-port';
import { isError, loggable, loggableWithErrors } from './loggable';

let standardOutput: Logger | undefined;

/** pino, with everything that it is given passed through `loggable`. */
function safePino(): Logger {
  const { pino } = require('pino') as typeof import('pino');
  const logger = pino({
    name: 'holdfast',
    // pino's own copies every field of an error, and ours have been described already.
    serializers: { err: (description: unknown) => description },
    hooks: {
      logMethod([first, ...rest], write) {
        const safe = [isError(first) ? { err: first } : first, ...rest].map(loggable);
        write.apply(this, safe as Parameters<typeof write>);
      },
    },
  });
  // Bindings pass no hook. A child inherits this method from its parent.
  const { child } = logger;
  return Object.assign(logger, {
    child(this: typeof logger, bindings: object, options?: object) {
      return child.call(this, loggable(bindings) as object, options);
    },
  });
}

/** pino on standard output, loaded on first use. */
export function defaultLogger(): Logger {
  return (standardOutput ??= safePino());
}

/** A user's logger, with the arguments of every method cleaned: it may have levels of its own. */
function cleaning(logger: Logger): Logger {
  // A proxy of the logger itself could not replace the methods of a frozen one.
  return new Proxy(Object.create(logger) as Logger, {
    set: (_target, name, value) => Reflect.set(logger, name, value),
    get(_target, name) {
      const member: unknown = Reflect.get(logger, name);
      if (typeof member !== 'function') return member;
      if (name !== 'child')
        return (...args: unknown[]): unknown => member.apply(logger, args.map(loggableWithErrors));
      return (bindings: object, ...options: unknown[]) =>
        cleaning(member.call(logger, loggableWithErrors(bindings), ...options) as Logger);
    },
  });
}

/** The logger that a `logger` option stands for. Whatever it is given is made safe to log. */
export function toLogger(option: LoggerOption | undefined): Logger {
  if (!option) return defaultLogger();
  return 'child' in option ? cleaning(option) : lineLogger(() => option, { stamps: true });
}

/** Writes one of our own lines. A logger that throws cannot change an outcome. */
export function log(
  logger: LoggerOption | undefined,
  level: LogLevel,
  fields: object,
  message: string,
): void {
  // Our own fields are safe as they are.
  const target = logger && 'child' in logger ? logger : toLogger(logger);
  notify((to) => to[level](fields, message), target);
}
