import { setMaxListeners } from 'node:events';

import type { InvocationContext } from '@azure/functions';
import {
  HoldfastError,
  lineLogger,
  waitAtMost,
  waitUnless,
  type LineSink,
  type LoggerOption,
  type Runtime,
  type Subscription,
  type Timer,
} from '@holdfast/core';
import { Lease, logPolicyEvents, type Hold } from '@holdfast/recovery';

import { handlerShareOf } from './host-json';
import { library } from './library';

// The host gives all the terminate hooks 5 s, and runs them one after another.
const TERMINATE_STEP_MS = 1_500;

const active = new Map<InvocationBudget, Promise<unknown>>();

// Once the app has terminated nobody reads its log. Under a test host the process lives on, and
// a call that was given up on would write into a later test.
let life = { hasEnded: false };

const latestLog = (): LineSink =>
  life.hasEnded ? undefined : ([...active.keys()].at(-1)?.invocation ?? console);

/** For what belongs to the process, such as a circuit: the log of whichever invocation began last. */
export const processLogger = lineLogger(latestLog);

interface BudgetOptions {
  /** All the time that the invocation has. Handlers are stopped early enough to settle within it. */
  limitMs: number;
  logger?: LoggerOption;
  runtime: Runtime;
}

/** One invocation's time and log. Its messages are held for as long as that time lasts. */
export class InvocationBudget implements Hold {
  readonly hasDeadline = true;
  readonly logger: LoggerOption;
  /** Ends when the handlers' time does, or the app terminates. Each message gets a child of it. */
  readonly lease: Lease;
  readonly limitMs: number;
  private readonly handlersEndAt: number;
  private readonly settlingEndsAt: number;
  private readonly timer: Timer;
  private readonly life = life;
  private longestRunMs = 0;
  private shutdown: AbortController | undefined;

  private constructor(
    readonly invocation: InvocationContext,
    { limitMs, logger, runtime: { clock } }: BudgetOptions,
  ) {
    // Standard output reaches Application Insights with no level, and belongs to no invocation.
    this.logger = logger ?? lineLogger(() => this.sink);
    this.lease = new Lease(this, clock);
    this.limitMs = limitMs;
    const handlersMs = handlerShareOf(limitMs);
    const now = clock.monotonic();
    this.handlersEndAt = now + handlersMs;
    // The last fifth of the reserve is the host's, to settle what is left.
    this.settlingEndsAt = now + 0.2 * handlersMs + 0.8 * limitMs;
    this.timer = clock.setTimer(() => this.lease.end('deadline'), handlersMs);
  }

  static async run<Result>(
    invocation: InvocationContext,
    options: BudgetOptions,
    work: (budget: InvocationBudget) => Promise<Result>,
  ): Promise<Result> {
    const budget = new InvocationBudget(invocation, options);
    const working = Promise.resolve(budget).then(work);
    active.set(budget, working);
    try {
      return await working;
    } finally {
      active.delete(budget);
      budget.timer.cancel();
    }
  }

  /** The invocation's log, for as long as the host takes lines for it. */
  get sink(): LineSink {
    if (active.has(this)) return this.invocation;
    return this.life.hasEnded ? undefined : latestLog();
  }

  /** How long until handlers are stopped. */
  timeLeftMs(): number {
    const { endedBy, clock } = this.lease;
    return endedBy ? 0 : Math.max(0, this.handlersEndAt - clock.monotonic());
  }

  get isOutOfTime(): boolean {
    return this.timeLeftMs() <= this.longestRunMs;
  }

  noteRun(durationMs: number): void {
    this.longestRunMs = Math.max(this.longestRunMs, durationMs);
  }

  /** How long until all must be settled. */
  settlingLeftMs(): number {
    return this.settlingEndsAt - this.lease.clock.monotonic();
  }

  /** Spends a delay between tries at settling, if there is time for it. */
  async wait(delayMs: number): Promise<boolean> {
    const fits = delayMs < this.settlingLeftMs();
    return fits && (await this.waitPastDeadline(delayMs)) && this.settlingLeftMs() > 0;
  }

  /** A wait that only the app's termination ends. */
  waitPastDeadline(delayMs: number): Promise<boolean> {
    return waitUnless(this.shutdownController().signal, delayMs, this.lease.clock);
  }

  /** Gives `undefined` rather than overrun: on a timeout the host kills every other invocation too. */
  async inTime<Result>(work: Promise<Result>): Promise<Result | undefined> {
    let result: Result | undefined;
    const done = work.then((value) => (result = value));
    await waitAtMost(this.settlingLeftMs(), done, this.lease.clock);
    return result;
  }

  /** As `inTime`, but rejects if the time runs out. */
  async requireInTime(work: Promise<unknown>): Promise<void> {
    if (!(await this.inTime(work.then(() => true))))
      throw new HoldfastError("The function's time ran out before the service answered.");
  }

  terminate(): void {
    this.shutdownController().abort();
    this.lease.end('shutdown');
  }

  private shutdownController(): AbortController {
    if (!this.shutdown) {
      this.shutdown = new AbortController();
      // Every message of a batch may be waiting.
      setMaxListeners(0, this.shutdown.signal);
    }
    return this.shutdown;
  }
}

/** Ties a function to the app's life: on termination its handlers are stopped, then `close` is called. */
export function joinApp(logger: LoggerOption | undefined, close?: () => Promise<unknown>): void {
  const { hook } = library().app;
  let policyLog: Subscription | undefined;
  hook.appStart(() => {
    if (life.hasEnded) life = { hasEnded: false };
    policyLog = logPolicyEvents(logger ?? processLogger);
  });
  hook.appTerminate(async () => {
    for (const budget of active.keys()) budget.terminate();
    await waitAtMost(TERMINATE_STEP_MS, Promise.allSettled(active.values()));
    active.clear();
    life.hasEnded = true;
    policyLog?.dispose();
    await waitAtMost(TERMINATE_STEP_MS, Promise.allSettled([close?.()]));
  });
}
