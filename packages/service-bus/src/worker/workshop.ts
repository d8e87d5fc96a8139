import { describeError, log, Slots, type Logger } from '@holdfast/core';
import {
  CircuitPause,
  givenBack,
  InFlight,
  LockKeeper,
  logFields,
  Processor,
  withShortParking,
  workerControls,
  type Delivery,
  type Outcome,
} from '@holdfast/recovery';

import { settlementFor, type Settlement } from '../settlement';
import type { Source } from '../source';
import type { WorkerOptions } from './options';
import { Pace } from './pace';

/** Takes messages from the broker and brings them to a workshop. */
export interface Consumer {
  /** Rejects if the entity cannot be read. */
  start(): Promise<void>;
  /** Takes nothing new from now on. */
  halt(): void;
  close?(): Promise<void>;
}

/** What every kind of consumer needs: handler slots, locks, and the steps that all deliveries share. */
export class Workshop {
  readonly concurrency: number;
  readonly logger: Logger | undefined;
  readonly preserveExpiry: boolean | undefined;
  readonly slots: Slots;
  readonly pace: Pace;
  readonly pause: CircuitPause;
  readonly locks = new LockKeeper();
  readonly inFlight = new InFlight();
  private readonly processor: Processor<never>;

  constructor(
    readonly source: Source,
    options: WorkerOptions<never>,
  ) {
    const { concurrency, pauseWhileOpen } = workerControls(options);
    this.concurrency = concurrency;
    this.logger = options.logger;
    this.preserveExpiry = options.preserveExpiry;
    this.slots = new Slots(this.concurrency);
    this.pace = new Pace(this.concurrency);
    this.pause = new CircuitPause(pauseWhileOpen);
    const retry = options.pauseWhileOpen ? withShortParking(options.retry) : options.retry;
    this.processor = new Processor('startWorker', { ...options, retry });
  }

  /** How many more messages the breakers of `pauseWhileOpen` let in. */
  get allowance(): number {
    return this.pause.room(this.slots.demand);
  }

  /** Runs the handler as soon as a slot is free. The slot is not held for anything else. */
  async process(delivery: Delivery): Promise<Outcome> {
    this.pause.took();
    const outcome = await this.slots.run(() => this.processor.process(delivery));
    if (!outcome) return givenBack(delivery);
    if (!delivery.refusal) this.pace.noteHandled(outcome.durationMs ?? 0, delivery.body.length);
    this.inFlight.wake();
    return outcome;
  }

  report(delivery: Delivery, outcome: Outcome): void {
    // What a stop gives back unstarted is no news.
    if (outcome.action !== 'abandon' || outcome.error) this.processor.report(delivery, outcome);
  }

  /** Settles and reports. Says whether the broker confirmed it; a failure is never the handler's. */
  async conclude(
    delivery: Delivery,
    outcome: Outcome,
    settle: (settlement: Settlement) => Promise<void>,
  ): Promise<boolean> {
    const startedAt = performance.now();
    try {
      await settle(settlementFor(outcome, delivery.history.attempt));
      this.pace.noteRoundTrip(performance.now() - startedAt);
      this.report(delivery, outcome);
      return true;
    } catch (error) {
      if (outcome.action !== 'release') {
        const fields = {
          ...logFields(delivery),
          action: outcome.action,
          error: describeError(error),
        };
        log(
          this.logger,
          'warn',
          fields,
          'Message could not be settled, so the broker may deliver it again',
        );
      }
      // Any other outcome stands: its copy is sent, or its lock is gone either way.
      if (outcome.action !== 'complete' && outcome.action !== 'dead-letter')
        this.report(delivery, outcome);
      return false;
    }
  }
}
