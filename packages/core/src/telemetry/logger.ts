import { notify } from '../async/events';
import { lineLogger } from './line-logger';
import type { Logger, LoggerOption, LogLevel } from './log-port';
import { isError, loggable } from './loggable';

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

/** The logger that a `logger` option stands for. */
export function toLogger(option: LoggerOption | undefined): Logger {
  if (!option) return defaultLogger();
  return 'child' in option ? option : lineLogger(() => option, { stamps: true });
}

/** Writes one of our own lines. A logger that throws cannot change an outcome. */
export function log(
  logger: LoggerOption | undefined,
  level: LogLevel,
  fields: object,
  message: string,
): void {
  notify((target) => target[level](fields, message), toLogger(logger));
}
