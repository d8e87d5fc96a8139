import { describeError, errorLine, HoldfastError, log, waitUnless } from '@holdfast/core';
import { timeout } from '@holdfast/policies';
import type { BrokerMessage } from '@holdfast/service-bus';

import { BATCH_BYTES } from '../batches';
import type { Persist } from '../pause';
import type { DeadLetterQueue, HeldLetter } from '../transports/transport';
import type { DrainOptions, DrainResult } from './options';
import { SetAside } from './set-aside';
import type { Refused, Sorter } from './sorter';
import type { Tally } from './tally';

export interface PassParts {
  options: DrainOptions & { signal: AbortSignal };
  sorter: Sorter;
  tally: Tally;
  persist: Persist;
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

// It also lets the signal end the wait for a peek, which the SDK would sit out.
const peekLimit = timeout({ ms: 60_000 });

/** Empties one dead-letter queue once, receiving the next batch while earlier ones are stored. */
export class Pass {
  private readonly inFlight: Promise<void>[] = [];
  private readonly setAside = new SetAside();
  private failure: { error: unknown } | undefined;
  private batchSize = FIRST_BATCH;
  private readonly closesAt = Date.now() + OPEN_FOR_MS;
  private stuckSince: number | undefined;
  private completed = 0;
  private hasSaidLocked = false;

  constructor(
    private readonly queue: DeadLetterQueue,
    private readonly parts: PassParts,
  ) {}

  async run(): Promise<LeftBehind> {
    let locked = 0;
    try {
      while (this.mayGoOn && (await this.countOthers(1)) > 0) {
        const completed = this.completed;
        await this.takeWhileFull();
        if (this.completed > completed || (await this.waitForLocks())) continue;
        locked = await this.countOthers(MAX_COUNTED);
        break;
      }
    } catch (error) {
      this.failure ??= { error };
    }
    await Promise.all(this.inFlight);
    await this.setAside.release();
    if (this.failure && !this.parts.options.signal.aborted) throw this.failure.error;
    return { failed: this.setAside.size, locked };
  }

  private get mayGoOn(): boolean {
    return !this.failure && !this.parts.options.signal.aborted;
  }

  // The broker's clock may be ahead of ours, so its word alone does not close the pass.
  private isLate({ enqueuedAt }: BrokerMessage): boolean {
    return Math.min(enqueuedAt, Date.now()) > this.closesAt;
  }

  /** Only a peek can tell that the queue is empty. */
  private countOthers(limit: number): Promise<number> {
    const { persist, options } = this.parts;
    const peek = async (): Promise<number> => {
      let count = 0;
      for await (const message of this.queue.peek()) {
        if (this.isLate(message)) {
          if (count === 0) this.noteInflow();
          break;
        }
        if (!this.setAside.has(message) && ++count === limit) break;
      }
      return count;
    };
    return persist(() => peekLimit.execute(peek, options.signal), options.signal);
  }

  private noteInflow(): void {
    const { continuous, logger } = this.parts.options;
    const line = 'Dead letters are still arriving, and the newest are left for the next drain';
    if (!continuous) log(logger, 'warn', { entity: this.queue.place.foundIn }, line);
  }

  /** All that it took is settled or set aside when it returns. */
  private async takeWhileFull(): Promise<void> {
    const { persist, options } = this.parts;
    for (let isFull = true; isFull && this.mayGoOn;) {
      const wanted = this.batchSize;
      const received = await persist(() => this.queue.receive(wanted), options.signal);
      const letters = await this.setAside.sift(received);
      isFull = received.length >= wanted && !received.some(({ message }) => this.isLate(message));
      if (letters.length > 0) this.start(letters);
      if (this.inFlight.length >= BATCHES_IN_FLIGHT) await this.inFlight.shift();
    }
    await Promise.all(this.inFlight.splice(0));
  }

  private start(letters: HeldLetter[]): void {
    const largest = Math.max(...letters.map(({ message }) => message.body.length));
    const fitting = Math.floor(BATCH_BYTES / BATCHES_IN_FLIGHT / largest);
    this.batchSize = Math.max(1, Math.min(fitting, this.queue.maxBatch));
    this.inFlight.push(
      this.sort(letters).catch((error: unknown) => {
        this.failure ??= { error };
      }),
    );
  }

  private async sort(letters: HeldLetter[]): Promise<void> {
    const { completed, refused } = await this.parts.sorter.sort(letters, this.queue.place);
    this.completed += completed;
    if (completed > 0) this.stuckSince = undefined;
    for (const one of refused) this.putAside(one);
    if (refused[0] && this.setAside.size >= MAX_REFUSED) {
      throw new HoldfastError(
        `The archive has refused ${this.setAside.size} dead letters of ${this.queue.place.foundIn}, which stay there: ${errorLine(describeError(refused[0].error))}`,
      );
    }
  }

  private putAside({ letter, error }: Refused): void {
    const { options, tally } = this.parts;
    const line = 'The archive refused a dead letter, which stays in its queue';
    const fields = { entity: this.queue.place.foundIn, messageId: letter.message.messageId };
    this.setAside.add(letter);
    tally.note([line]);
    log(options.logger, 'error', { ...fields, error: describeError(error) }, line);
  }

  /** Waits a moment for what others hold, or says false once that has gone on for too long. */
  private async waitForLocks(): Promise<boolean> {
    const { signal, logger, maxPauseMs = LOCK_WAIT_MS } = this.parts.options;
    this.stuckSince ??= performance.now();
    const stillMs = performance.now() - this.stuckSince;
    if (stillMs > QUIET_LOCK_WAIT_MS) {
      if (stillMs > Math.min(maxPauseMs, LOCK_WAIT_MS)) return false;
      const line = 'Waiting for dead letters that another receiver has locked';
      if (!this.hasSaidLocked) log(logger, 'info', { entity: this.queue.place.foundIn }, line);
      this.hasSaidLocked = true;
    }
    await waitUnless(signal, LOCK_POLL_MS);
    return true;
  }
}
