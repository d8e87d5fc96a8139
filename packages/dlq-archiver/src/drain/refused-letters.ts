import { brokerIdentity, type BrokerMessage } from '@holdfast/service-bus';

import type { LockedLetter } from '../transports/transport';

// One unsettled message stops a link after 2,047 more, so none is held for longer than this many.
const RELEASE_EVERY = 1_000;

/**
 * Dead letters that the archive refused. Given back at once they would return to the front of the
 * queue and crowd out the rest, so they are kept locked while the drain goes on.
 */
export class RefusedLetters {
  private readonly known = new Set<string>();
  private held: LockedLetter[] = [];
  private receivedSince = 0;

  get size(): number {
    return this.known.size;
  }

  has(message: BrokerMessage): boolean {
    return this.known.size > 0 && this.known.has(brokerIdentity('', message));
  }

  add(letter: LockedLetter): void {
    this.known.add(brokerIdentity('', letter.message));
    this.held.push(letter);
  }

  /** Holds on to refused letters that were received again, and gives the others. */
  async withoutRefused(letters: LockedLetter[]): Promise<LockedLetter[]> {
    const fresh = letters.filter(({ message }) => !this.has(message));
    this.receivedSince += letters.length;
    if (this.receivedSince >= RELEASE_EVERY) await this.release();
    this.held.push(...letters.filter(({ message }) => this.has(message)));
    return fresh;
  }

  async release(): Promise<void> {
    this.receivedSince = 0;
    await Promise.allSettled(this.held.splice(0).map((letter) => letter.release()));
  }
}
