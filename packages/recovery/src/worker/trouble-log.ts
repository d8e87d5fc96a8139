import { describeError, log, type Logger } from '@holdfast/core';

const REMIND_AFTER_MS = 30_000;

/** Logs a failure that keeps recurring: once when it starts, then as a reminder. */
export class TroubleLog {
  private loggedAt = -Infinity;

  failed(logger: Logger | undefined, fields: object, error: unknown, message: string): void {
    if (performance.now() - this.loggedAt < REMIND_AFTER_MS) return;
    this.loggedAt = performance.now();
    log(logger, 'error', { ...fields, error: describeError(error) }, message);
  }

  recovered(): void {
    this.loggedAt = -Infinity;
  }
}
