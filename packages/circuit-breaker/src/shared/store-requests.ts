// What every request to a circuit store needs: a time limit, and a log line when the store is lost.
import {
  backgroundClock,
  describeError,
  HoldfastError,
  log,
  systemClock,
  type Clock,
  type Timer,
} from '@holdfast/core';

import type { CircuitStore } from './store';

const DEFAULT_TIMEOUT_MS = 2_000;

/** For the timers between reads, which must not keep a process alive. */
export const inBackground = (clock: Clock): Clock =>
  clock === systemClock ? backgroundClock : clock;

/** One time limit for requests that are made in turn. It starts with the first. */
export class StoreDeadline {
  private controller: AbortController | undefined;
  private timer: Timer | undefined;
  private expire: ((error: Error) => void) | undefined;

  constructor(
    private readonly store: CircuitStore,
    private readonly clock: Clock,
  ) {}

  /** Rejects when the time is up, even if the request ignores its signal. */
  bound<Result>(request: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.store;
    const controller = (this.controller ??= new AbortController());
    this.timer ??= this.clock.setTimer(() => {
      this.expire?.(new HoldfastError(`The store did not answer within ${timeoutMs} ms.`));
      controller.abort();
    }, timeoutMs);
    return new Promise((resolve, reject) => {
      this.expire = reject;
      request(controller.signal).then(resolve, reject);
    });
  }

  cancel(): void {
    this.timer?.cancel();
  }
}

/** Says once that the store is lost, to one circuit or to all, and once that it is back. */
export class StoreTrouble {
  isOn = false;

  constructor(
    private readonly store: CircuitStore,
    private readonly circuit?: string,
  ) {}

  began(error: unknown): void {
    if (this.isOn) return;
    this.isOn = true;
    const line = 'The circuit store cannot be used, so this instance uses its own circuit state';
    log(this.store.logger, 'warn', { circuit: this.circuit, error: describeError(error) }, line);
  }

  ended(): void {
    if (!this.isOn) return;
    this.isOn = false;
    log(this.store.logger, 'info', { circuit: this.circuit }, 'The circuit store is back');
  }
}
