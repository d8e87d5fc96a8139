import { setMaxListeners } from 'node:events';

import type { InvocationContext } from '@azure/functions';
import { handlerShareOf } from './host-json';
import {
  systemClock,
  waitAtMost,
  waitUnless,
  type Logger,
  type Subscription,
  type Timer,
} from '@holdfast/core';
import {
  givenBack,
  Interruption,
  logPolicyEvents,
  unsettled,
  type Delivery,
  type InterruptionReason,
  type Outcome,
} from '@holdfast/recovery';

import { invocationLogger, type Sink } from './invocation-log';
import { library } from './library';

// The host gives all the terminate hooks 5 s, and runs them one after another.
const TERMINATE_STEP_MS = 1_500;

const active = new Map<Run, Promise<unknown>>();

// Once the app has terminated nobody reads its log. Under a test host the process lives on, and
// a call that was given up on would write into a later test.
let life = { hasEnded: false };

const latestLog = (): Sink =>
  life.hasEnded ? undefined : ([...active.keys()].at(-1)?.invocation ?? console);

/** For what belongs to the process, such as a circuit: the log of whichever invocation began last. */
export const processLogger = invocationLogger(latestLog);

/** One invocation: its log, its time, and the work that must be told when that runs out. */
export class Run {
  private readonly logger: Logger;
  private readonly interruptions: Interruption[] = [];
  private readonly handlersEndAt: number;
  private readonly settlingEndsAt: number;
  private readonly timer: Timer;
  private readonly life = life;
  private shutdown: AbortController | undefined;
  private endedBy: InterruptionReason | undefined;

  private constructor(
    readonly invocation: InvocationContext,
    limitMs: number,
    logger: Logger | undefined,
  ) {
    this.logger = logger ?? invocationLogger(() => this.sink);
    const handlersMs = handlerShareOf(limitMs);
    this.handlersEndAt = performance.now() + handlersMs;
    // The last fifth of the reserve is the host's, to settle what is left.
    this.settlingEndsAt = performance.now() + 0.2 * handlersMs + 0.8 * limitMs;
    this.timer = systemClock.setTimer(() => this.interrupt('deadline'), handlersMs);
  }

  /** Runs `work`, which has `limitMs` in all: its interruptions come early enough to settle. */
  static async of<Result>(
    invocation: InvocationContext,
    { limitMs, logger }: { limitMs: number; logger?: Logger },
    work: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    const run = new Run(invocation, limitMs, logger);
    const working = Promise.resolve(run).then(work);
    active.set(run, working);
    try {
      return await working;
    } finally {
      active.delete(run);
      run.timer.cancel();
    }
  }

  /** The invocation's log, for as long as the host takes lines for it. */
  get sink(): Sink {
    if (active.has(this)) return this.invocation;
    return this.life.hasEnded ? undefined : latestLog();
  }

  /** How long until handlers are interrupted. */
  readonly timeLeftMs = (): number =>
    this.endedBy ? 0 : Math.max(0, this.handlersEndAt - performance.now());

  /** How long until all must be settled. */
  settlingLeftMs(): number {
    return this.settlingEndsAt - performance.now();
  }

  /** For work that starts now. Whether it is too late to start is for the caller to ask. */
  interruption(): Interruption {
    const interruption = new Interruption();
    if (this.endedBy && this.endedBy !== 'deadline') interruption.interrupt(this.endedBy);
    this.interruptions.push(interruption);
    return interruption;
  }

  /** Gives a delivery this invocation's log and time. */
  adopt<Adopted extends Delivery>(delivery: Adopted): Adopted {
    delivery.logger = this.logger;
    delivery.timeLeftMs = this.timeLeftMs;
    return delivery;
  }

  interrupt(reason: InterruptionReason): void {
    if (this.endedBy !== 'shutdown') this.endedBy = reason;
    if (reason === 'shutdown') this.shutdown?.abort();
    for (const interruption of this.interruptions) interruption.interrupt(reason);
  }

  /** Spends a delay between tries at settling, if there is time for it. */
  readonly waitToSettle = async (delayMs: number): Promise<boolean> => {
    const fits = (ms: number): boolean => this.endedBy !== 'shutdown' && ms < this.settlingLeftMs();
    if (!fits(delayMs)) return false;
    if (!this.shutdown) {
      this.shutdown = new AbortController();
      // Every message of a batch may be waiting.
      setMaxListeners(0, this.shutdown.signal);
    }
    return (await waitUnless(this.shutdown.signal, delayMs)) && fits(0);
  };

  /** Gives `undefined` rather than overrun: on a timeout the host kills every other invocation too. */
  async inTime<Result>(settling: Promise<Result>): Promise<Result | undefined> {
    let result: Result | undefined;
    const settled = settling.then((value) => (result = value));
    await waitAtMost(this.settlingLeftMs(), settled);
    return result;
  }

  /** Gives what `settling` made of a delivery. If that fails or takes too long, the delivery goes back. */
  async settle(delivery: Delivery, decided: Outcome, settling: Promise<Outcome>): Promise<Outcome> {
    try {
      return (await this.inTime(settling)) ?? givenBack(delivery, decided);
    } catch (error) {
      return unsettled(delivery, decided, error, this.logger);
    }
  }
}

/** Ties a function to the app's life: on termination runs are interrupted, then `close` is called. */
export function joinApp(logger: Logger | undefined, close?: () => Promise<unknown>): void {
  const { hook } = library().app;
  let policyLog: Subscription | undefined;
  hook.appStart(() => {
    if (life.hasEnded) life = { hasEnded: false };
    policyLog = logPolicyEvents(logger ?? processLogger);
  });
  hook.appTerminate(async () => {
    for (const run of active.keys()) run.interrupt('shutdown');
    await waitAtMost(TERMINATE_STEP_MS, Promise.allSettled(active.values()));
    active.clear();
    life.hasEnded = true;
    policyLog?.dispose();
    await waitAtMost(TERMINATE_STEP_MS, Promise.allSettled([close?.()]));
  });
}
