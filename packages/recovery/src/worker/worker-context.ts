import { setMaxListeners } from 'node:events';

import {
  TroubleLog,
  waitAtMost,
  waitUnless,
  type LoggerOption,
  type Runtime,
} from '@holdfast/core';

import { withShortParking } from '../decision/settings';
import type { HandlerOptions } from '../handler/handler';
import { logPolicyEvents } from '../handler/policy-log';
import { Lease } from '../lease/lease';
import { LockKeeper, type HeldLock, type Lock } from '../lease/lock-keeper';
import type { HandlerSlots } from '../ports';
import { Processor } from '../processor';
import { CircuitPause } from './circuit-pause';
import {
  brokerBackoff,
  workerControls,
  type Worker,
  type WorkerControls,
  type WorkerStatus,
} from './controls';
import { HandlerQueue } from './handler-queue';
import { InFlight } from './in-flight';
import { Liveness } from './liveness';
import { Prefetch } from './prefetch';

/** Takes messages from one kind of broker. */
export interface Consumer {
  /** Rejects if the entity cannot be read. */
  start(): Promise<void>;
  /** Ends the receives that are waiting. */
  halt?(): void;
  /** What to close once the work has ended, in order. */
  readonly closers?: readonly (() => Promise<unknown>)[];
}

// Closing waits for the broker's answer, which a dead connection never gives.
const CLOSE_WITHIN_MS = 5_000;

/** What every worker has, whatever it receives from: handler slots, locks, and a life cycle. */
export class WorkerContext {
  readonly concurrency: number;
  readonly logger: LoggerOption | undefined;
  readonly processor: Processor<never>;
  readonly inFlight: InFlight;
  readonly prefetch: Prefetch;
  private readonly stopGraceMs: number;
  private readonly handlers: HandlerQueue;
  private readonly pause: CircuitPause;
  private readonly locks: LockKeeper;
  private readonly liveness: Liveness;
  private lastReceivedAt: number | undefined;
  private isStopped = false;
  private readonly stopper = new AbortController();

  constructor(
    owner: string,
    source: string,
    options: HandlerOptions<never> & WorkerControls,
    readonly runtime: Runtime,
  ) {
    const { concurrency, pauseWhileOpen, stopGraceMs } = workerControls(options);
    const { clock } = runtime;
    this.concurrency = concurrency;
    this.stopGraceMs = stopGraceMs;
    this.logger = options.logger;
    const retry = options.pauseWhileOpen ? withShortParking(options.retry) : options.retry;
    this.processor = new Processor(owner, { ...options, retry }, runtime);
    this.inFlight = new InFlight(clock);
    this.prefetch = new Prefetch(concurrency, clock);
    this.handlers = new HandlerQueue(concurrency, clock);
    this.pause = new CircuitPause(pauseWhileOpen, this.processor.pacer);
    this.locks = new LockKeeper(clock);
    this.liveness = new Liveness(source, this.handlers, clock, this.logger);
    // Every receive loop may be waiting on it.
    setMaxListeners(0, this.stopper.signal);
  }

  /** Aborts as soon as the worker is asked to stop. */
  get stopping(): AbortSignal {
    return this.stopper.signal;
  }

  /** The messages that have a handler slot, or wait for one. */
  get demand(): number {
    return this.handlers.demand;
  }

  /** How many more messages the breakers of `pauseWhileOpen` let in. */
  get allowance(): number {
    return this.pause.room(this.demand);
  }

  get status(): WorkerStatus {
    const {
      lastReceivedAt: at,
      handlers: { running },
      liveness: { error },
    } = this;
    const lastReceivedAt = at === undefined ? undefined : new Date(at);
    return { state: this.state, running, lastReceivedAt, ...(error && { error }) };
  }

  private get state(): WorkerStatus['state'] {
    if (this.stopping.aborted) return this.isStopped ? 'stopped' : 'stopping';
    if (this.liveness.error) return 'failing';
    return this.pause.isPaused ? 'paused' : 'running';
  }

  readonly slots: HandlerSlots = {
    run: async (work, { body }, mayPassOn) => {
      this.lastReceivedAt = this.runtime.clock.now();
      this.liveness.handlerStarted();
      const outcome = await (mayPassOn ? this.handlers.runSoon(work) : this.handlers.run(work));
      if (!outcome) {
        this.inFlight.wake();
        return undefined;
      }
      this.liveness.handlerEnded(outcome.action === 'complete' ? outcome.durationMs : undefined);
      // Its slot has gone straight to a message that was waiting.
      if (this.handlers.running === this.concurrency) this.liveness.handlerStarted();
      if (outcome.durationMs !== undefined)
        this.prefetch.noteHandled(outcome.durationMs, body.length);
      this.inFlight.wake();
      return outcome;
    },
  };

  /** Gives back the messages that were fetched ahead and have not started. */
  passOnWaiting(): void {
    this.handlers.passOnAll();
  }

  /** Runs `work` while `lock` is renewed. A stop waits for it. */
  hold(lock: Lock, work: (lease: Lease, held: HeldLock) => Promise<unknown>): void {
    const held = this.locks.hold(lock, () => lease.end('lock-lost'));
    const lease = this.leaseFor(() => held.timeLeftMs());
    void this.inFlight.run(lease, () => work(lease, held), held);
  }

  /** Runs `work`, which holds no message. A stop waits for it. */
  track(work: () => Promise<void>): void {
    void this.inFlight.run(
      this.leaseFor(() => Infinity),
      work,
    );
  }

  /** Calls `receive` again and again until the worker stops, with a backoff while it fails. */
  async keepReceiving(entity: string, receive: () => Promise<unknown>): Promise<void> {
    const { stopping, liveness, logger, runtime } = this;
    const operation = `receiving from ${entity}` as const;
    const trouble = new TroubleLog(runtime.clock);
    for (let failures = 0; !stopping.aborted;) {
      try {
        await receive();
        failures = 0;
        liveness.accepted(operation);
        trouble.recovered();
      } catch (error) {
        if (stopping.aborted) return;
        trouble.failed(logger, { entity }, error, 'Receiving failed and will be tried again');
        liveness.refused(operation, error);
        await this.rest(brokerBackoff.delayMs(++failures, undefined, runtime.random()));
      }
    }
  }

  /** Sleeps, unless the worker stops. */
  rest(delayMs: number): Promise<boolean> {
    return waitUnless(this.stopping, delayMs, this.runtime.clock);
  }

  /** Resolves once the consumer is receiving. */
  async start(consumer: Consumer): Promise<Worker> {
    const policyLog = logPolicyEvents(this.logger);
    let stopped: Promise<void> | undefined;
    const stop = (): Promise<void> =>
      (stopped ??= this.stop(consumer).finally(() => policyLog.dispose()));
    try {
      await consumer.start();
    } catch (error) {
      await stop();
      throw error;
    }
    const status = (): WorkerStatus => this.status;
    return {
      stop,
      get status() {
        return status();
      },
    };
  }

  private async stop(consumer: Consumer): Promise<void> {
    const finished = this.inFlight.stop(this.stopGraceMs);
    this.stopper.abort();
    this.liveness.close();
    this.handlers.close();
    this.processor.close();
    consumer.halt?.();
    await finished;
    this.locks.close();
    for (const close of consumer.closers ?? [])
      await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([close()]), this.runtime.clock);
    this.isStopped = true;
  }

  private readonly noteSettling = (refusal?: unknown): void =>
    refusal ? this.liveness.refused('settling', refusal) : this.liveness.accepted('settling');

  private leaseFor(timeLeftMs: () => number): Lease {
    const wait = (delayMs: number): Promise<boolean> => this.inFlight.wait(lease, delayMs);
    const lease: Lease = new Lease(
      { timeLeftMs, wait, noteSettling: this.noteSettling },
      this.runtime.clock,
    );
    return lease;
  }
}
