import {
  describeError,
  log,
  telemetry,
  withMessage,
  type Clock,
  type ErrorDescription,
  type LoggerOption,
  type Timer,
} from '@holdfast/core';

/** What the broker may refuse. `settling` includes the sending of a retry. */
export type Operation = `receiving from ${string}` | 'settling';

const CHECK_EVERY_MS = 5_000;
// One or two are what a dropped connection looks like.
const REFUSALS_IN_A_ROW = 3;
// Longer than any wait between our tries, so by then nothing is left to settle. Receiving never ends.
const SETTLING_ENDS_AFTER_MS = 60_000;
const HUNG = { timesLongestRun: 10, leastMs: 60_000, withNoRunMs: 300_000 };

/** Notices that a worker gets nothing done, and says so when that begins and ends. */
export class Liveness {
  /** Why the worker is failing, if it is. */
  error: ErrorDescription | undefined;
  private readonly refusals = new Map<Operation, { count: number; at: number; error: unknown }>();
  /** When the first handler since the latest end started. */
  private unfinishedSince: number | undefined;
  private longestRunMs: number | undefined;
  private timer: Timer | undefined;
  private isClosed = false;

  constructor(
    private readonly source: string,
    private readonly handlers: { readonly running: number },
    private readonly clock: Clock,
    private readonly logger?: LoggerOption,
  ) {}

  private get isRefused(): boolean {
    return this.refusals.size > 0;
  }

  refused(operation: Operation, error: unknown): void {
    const count = (this.refusals.get(operation)?.count ?? 0) + 1;
    this.refusals.set(operation, { count, at: this.clock.monotonic(), error });
    if (!this.error) this.check();
  }

  accepted(operation: Operation): void {
    if (this.isRefused && this.refusals.delete(operation)) this.check();
  }

  handlerStarted(): void {
    this.unfinishedSince ??= this.clock.monotonic();
    this.watch();
  }

  /** Only a success shows how long a run may take: a failure may be the end of a hang. */
  handlerEnded(successMs?: number): void {
    this.unfinishedSince = undefined;
    if (successMs !== undefined) this.longestRunMs = Math.max(this.longestRunMs ?? 0, successMs);
  }

  close(): void {
    this.isClosed = true;
    this.timer?.cancel();
    if (this.error) telemetry.emit({ type: 'worker', source: this.source, state: 'stopped' });
    this.error = undefined;
  }

  private watch(): void {
    if (this.timer || this.isClosed) return;
    this.timer = this.clock.setTimer(() => {
      this.timer = undefined;
      this.check();
    }, CHECK_EVERY_MS);
  }

  private check(): void {
    if (this.isClosed) return;
    const { source, logger, error: before } = this;
    const error = (this.error = this.trouble(this.clock.monotonic()));
    if (error && !before) log(logger, 'error', { entity: source, error }, 'Worker is failing');
    if (before && !error) log(logger, 'info', { entity: source }, 'Worker is working again');
    // At every check, so that health checks which start later hear of it too.
    if (error) telemetry.emit({ type: 'worker', source, state: 'failing', error });
    else if (before) telemetry.emit({ type: 'worker', source, state: 'running' });
    if (this.handlers.running > 0 || this.isRefused) this.watch();
  }

  private trouble(now: number): ErrorDescription | undefined {
    for (const [operation, { count, at, error }] of this.refusals) {
      if (operation === 'settling' && now - at > SETTLING_ENDS_AFTER_MS)
        this.refusals.delete(operation);
      else if (count >= REFUSALS_IN_A_ROW)
        return describeError(withMessage(error), { withStack: false });
    }
    const {
      longestRunMs,
      unfinishedSince = now,
      handlers: { running },
    } = this;
    const limitMs =
      longestRunMs === undefined
        ? HUNG.withNoRunMs
        : Math.max(longestRunMs * HUNG.timesLongestRun, HUNG.leastMs);
    if (running === 0 || now - unfinishedSince < limitMs) return undefined;
    const message =
      'Handlers have been running far longer than usual, and none has finished. Put a timeout on whatever can hang.';
    return { type: 'HandlersHung', message };
  }
}
