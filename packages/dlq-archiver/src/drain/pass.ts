import {
  describeError,
  errorLine,
  HoldfastError,
  log,
  waitUnless,
  type Clock,
} from '@holdfast/core';
import { timeout } from '@holdfast/policies';
import type { BrokerMessage } from '@holdfast/service-bus';

import { BATCH_BYTES } from '../batches';
import type { OutageRetry } from '../outage-retry';
import type { DeadLetterQueue, LockedLetter } from '../transports/transport';
import type { DrainResult, DrainSettings } from './options';
import { RefusedLetters } from './refused-letters';
import type { Refused, BatchProcessor } from './batch-processor';
import type { DrainReporter } from './reporter';

export interface DrainContext {
  options: DrainSettings;
  processor: BatchProcessor;
  reporter: DrainReporter;
  waitForBroker: OutageRetry;
}

export type LeftBehind = Pick<DrainResult, 'failed' | 'locked'>;

// With the largest batch this stays far below the 2,048 unsettled messages that stop a link.
const BATCHES_IN_FLIGHT = 4;
// Small, in case the messages are large.
const FIRST_BATCH = 10;
const MAX_REFUSED = 500;
const MAX_COUNTED = 1_000;
// Just over the default lock, so that a rerun picks up what a killed archiver held.
const LOCK_WAIT_MS = 70_000;
const QUIET_LOCK_WAIT_MS = 3_000;
const LOCK_POLL_MS = 250;
// Under a steady inflow the queue is never empty, so what is enqueued after this is left.
const OPEN_FOR_MS = 30_000;

const PEEK_TIMEOUT_MS = 60_000;

/** Empties one dead-letter queue once, receiving the next batch while earlier ones are stored. */
export class DrainPass {
  private readonly inFlight: Promise<void>[] = [];
  private readonly refused = new RefusedLetters();
  private failure: { error: unknown } | undefined;
  private batchSize = FIRST_BATCH;
  private readonly clock: Clock;
  private readonly closesAt: number;
  private stuckSince: number | undefined;
  private completed = 0;
  private hasLoggedLocks = false;

  constructor(
    private readonly queue: DeadLetterQueue,
    private readonly context: DrainContext,
  ) {
    this.clock = context.options.runtime.clock;
    this.closesAt = this.clock.now() + OPEN_FOR_MS;
  }

  async run(): Promise<LeftBehind> {
    let locked = 0;
    try {
      while (this.canContinue && (await this.countRemaining(1)) > 0) {
        const completed = this.completed;
        await this.takeWhileFull();
        if (this.completed > completed || (await this.waitForLocks())) continue;
        locked = await this.countRemaining(MAX_COUNTED);
        break;
      }
    } catch (error) {
      this.failure ??= { error };
    }
    await Promise.all(this.inFlight);
    await this.refused.release();
    if (this.failure && !this.context.options.signal.aborted) throw this.failure.error;
    return { failed: this.refused.size, locked };
  }

  private get canContinue(): boolean {
    return !this.failure && !this.context.options.signal.aborted;
  }

  // The broker's clock may be ahead of ours, so both must show that the pass is over.
  private isLate({ enqueuedAt }: BrokerMessage): boolean {
    return Math.min(enqueuedAt, this.clock.now()) > this.closesAt;
  }

  /** Only a peek can tell that the queue is empty. */
  private countRemaining(limit: number): Promise<number> {
    const { waitForBroker, options } = this.context;
    const peek = async (): Promise<number> => {
      let count = 0;
      for await (const message of this.queue.peek()) {
        if (this.isLate(message)) {
          if (count === 0) this.logInflow();
          break;
        }
        if (!this.refused.has(message) && ++count === limit) break;
      }
      return count;
    };
    // The time limit also lets the signal end the wait for a peek, which the SDK would not.
    const peekLimit = timeout({ ms: PEEK_TIMEOUT_MS, clock: this.clock });
    return waitForBroker(() => peekLimit.execute(peek, options.signal), options.signal);
  }

  private logInflow(): void {
    const { continuous, logger } = this.context.options;
    const line = 'Dead letters are still arriving, and the newest are left for the next drain';
    if (!continuous) log(logger, 'warn', { entity: this.queue.place.foundIn }, line);
  }

  /** Receives until a batch is short. When it returns, each letter is settled or held as refused. */
  private async takeWhileFull(): Promise<void> {
    const { waitForBroker, options } = this.context;
    for (let isFull = true; isFull && this.canContinue;) {
      const wanted = this.batchSize;
      const received = await waitForBroker(() => this.queue.receive(wanted), options.signal);
      const letters = await this.refused.withoutRefused(received);
      isFull = received.length >= wanted && !received.some(({ message }) => this.isLate(message));
      if (letters.length > 0) this.start(letters);
      if (this.inFlight.length >= BATCHES_IN_FLIGHT) await this.inFlight.shift();
    }
    await Promise.all(this.inFlight.splice(0));
  }

  private start(letters: LockedLetter[]): void {
    const largest = Math.max(...letters.map(({ message }) => message.body.length));
    const fitting = Math.floor(BATCH_BYTES / BATCHES_IN_FLIGHT / largest);
    this.batchSize = Math.max(1, Math.min(fitting, this.queue.maxBatch));
    this.inFlight.push(
      this.process(letters).catch((error: unknown) => {
        this.failure ??= { error };
      }),
    );
  }

  private async process(letters: LockedLetter[]): Promise<void> {
    const { completed, refused } = await this.context.processor.process(letters, this.queue.place);
    this.completed += completed;
    if (completed > 0) this.stuckSince = undefined;
    for (const one of refused) this.addRefused(one);
    if (refused[0] && this.refused.size >= MAX_REFUSED) {
      throw new HoldfastError(
        `The archive has refused ${this.refused.size} dead letters of ${this.queue.place.foundIn}, which stay there: ${errorLine(describeError(refused[0].error))}`,
      );
    }
  }

  private addRefused({ letter, error }: Refused): void {
    const { options, reporter } = this.context;
    const line = 'The archive refused a dead letter, which stays in its queue';
    const fields = { entity: this.queue.place.foundIn, messageId: letter.message.messageId };
    this.refused.add(letter);
    reporter.addCauses([line]);
    log(options.logger, 'error', { ...fields, error: describeError(error) }, line);
  }

  /** Waits briefly for letters that others have locked. False once it has waited too long. */
  private async waitForLocks(): Promise<boolean> {
    const { signal, logger, maxPauseMs = LOCK_WAIT_MS } = this.context.options;
    this.stuckSince ??= this.clock.monotonic();
    const waitedMs = this.clock.monotonic() - this.stuckSince;
    if (waitedMs > QUIET_LOCK_WAIT_MS) {
      if (waitedMs > Math.min(maxPauseMs, LOCK_WAIT_MS)) return false;
      const line = 'Waiting for dead letters that another receiver has locked';
      if (!this.hasLoggedLocks) log(logger, 'info', { entity: this.queue.place.foundIn }, line);
      this.hasLoggedLocks = true;
    }
    await waitUnless(signal, LOCK_POLL_MS, this.clock);
    return true;
  }
}
