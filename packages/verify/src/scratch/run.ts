import { randomBytes } from 'node:crypto';

import { sleep, systemClock } from '@holdfast/core';

import { textOf } from '../result';

const POLL_MS = 250;

/** What all parts of one run share: its name, its patience, and the list of what it must remove. */
export class Run {
  readonly id = randomBytes(8).toString('hex');
  /** Begins the id and the subject of each of this run's messages. */
  readonly mark = `holdfast-verify-${this.id}`;
  /** Whether a check has failed so far. */
  hasFailure = false;
  private readonly removals: { what: string; remove(): Promise<unknown> }[] = [];
  private ids = 0;

  constructor(
    readonly timeoutMs: number,
    readonly signal: AbortSignal,
  ) {}

  nextId(): string {
    return `${this.mark}-${++this.ids}`;
  }

  sleep(delayMs: number): Promise<void> {
    return sleep(delayMs, this.signal);
  }

  /** Looks again until `isDone` or the time is up, and gives what it saw last. */
  async poll<Seen>(
    look: () => Promise<Seen>,
    isDone: (seen: Seen) => boolean,
    extraMs = 0,
  ): Promise<Seen> {
    const endsAt = systemClock.monotonic() + this.timeoutMs + extraMs;
    for (;;) {
      const seen = await look();
      if (isDone(seen) || systemClock.monotonic() >= endsAt) return seen;
      await this.sleep(POLL_MS);
    }
  }

  removeLater(what: string, remove: () => Promise<unknown>): void {
    this.removals.push({ what, remove });
  }

  /** Goes on after an interruption too. It gives what could not be removed. */
  async removeAll(): Promise<string[]> {
    const leftBehind: string[] = [];
    for (const { what, remove } of this.removals.splice(0).reverse())
      await remove().catch((error: unknown) => leftBehind.push(`${what}: ${textOf(error)}`));
    return leftBehind;
  }
}
