import { systemClock, type Clock } from '../async/clock';
import { describeError, withMessage } from '../text/error-text';
import type { LoggerOption } from './log-port';
import { log } from './logger';

const REMIND_AFTER_MS = 30_000;

/** Logs a failure that keeps recurring: once when it starts, then as a reminder. */
export class TroubleLog {
  private loggedAt = -Infinity;

  constructor(private readonly clock: Clock = systemClock) {}

  failed(logger: LoggerOption | undefined, fields: object, error: unknown, message: string): void {
    const now = this.clock.monotonic();
    if (now - this.loggedAt < REMIND_AFTER_MS) return;
    this.loggedAt = now;
    log(logger, 'error', { ...fields, error: describeError(withMessage(error)) }, message);
  }

  recovered(): void {
    this.loggedAt = -Infinity;
  }
}
