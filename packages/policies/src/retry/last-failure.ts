import type { Clock, Timer } from '@holdfast/core';

import { release, responseIn } from '../release';

// Long enough for a breaker inside the call to refuse, and no long wait for a pool of one connection.
const KEPT_INTO_NEXT_TRY_MS = 100;

/**
 * The failure of the last try that ran. It is thrown if the next try is refused, so its response
 * stays readable until that is unlikely.
 */
export class LastFailure {
  private readonly response: Response | undefined;
  private timer: Timer | undefined;

  constructor(readonly error: unknown) {
    this.response = responseIn(error);
  }

  nextCallStarted(clock: Clock): void {
    if (this.response)
      this.timer ??= clock.setTimer(() => release(this.response), KEPT_INTO_NEXT_TRY_MS);
  }

  keep(): void {
    this.timer?.cancel();
    this.timer = undefined;
  }

  discard(successor?: unknown): void {
    this.timer?.cancel();
    if (this.response) release(this.response, successor);
  }
}
