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

/** Takes lines of text, as `console` does. */
export type LineWriter = Record<LogLevel, (line: string) => void>;

/** What a `logger` option takes. Without `child`, it is given each line as JSON. */
export type LoggerOption = Logger | LineWriter;
