import type { Runtime } from '@holdfast/core';

import type { Outage } from './options';
import { TokenBucket } from './token-bucket';

const NO_ANSWER = 0;
const STATUS_IN = { down: 503, hanging: NO_ANSWER, throttling: 429, 'not-found': 404 };
const STATUS_OF_BAD = { invalid: 400, poison: 500 };
// How long Node's fetch waits for a response's headers.
const FETCH_TIMEOUT_MS = 300_000;

/** The API, which is in trouble from the start of the rehearsal and always has a rate limit. */
export class Dependency {
  calls = 0;
  callsWhileDown = 0;
  throttledCalls = 0;
  private readonly capacity: TokenBucket;
  private readonly quota: TokenBucket;

  constructor(
    private readonly outage: Outage,
    private readonly runtime: Runtime,
  ) {
    this.capacity = new TokenBucket(outage.capacityPerSecond);
    this.quota = new TokenBucket(outage.quotaPerSecond);
  }

  /** Whether a run of the handler throws before it calls. */
  isDeployBroken(): boolean {
    return this.outage.trouble === 'bad-deploy' && this.isHitByTrouble();
  }

  call(isBad: boolean): Promise<void> {
    const status = this.answer(isBad);
    this.calls++;
    if (status === 429) this.throttledCalls++;
    return new Promise((resolve, reject) => {
      const settle = status === 200 ? resolve : () => reject(this.failureFor(status));
      const delayMs = status === NO_ANSWER ? FETCH_TIMEOUT_MS : this.outage.latencyMs;
      this.runtime.clock.setTimer(settle, delayMs);
    });
  }

  private answer(isBad: boolean): number {
    const { trouble, badKind } = this.outage;
    if (trouble !== 'none' && trouble !== 'bad-deploy' && this.isHitByTrouble()) {
      this.callsWhileDown++;
      return STATUS_IN[trouble];
    }
    if (!this.capacity.tryTake(this.runtime.clock.monotonic())) return 429;
    return isBad ? STATUS_OF_BAD[badKind] : 200;
  }

  private isHitByTrouble(): boolean {
    const { outageMs, flapping, failingShare } = this.outage;
    const now = this.runtime.clock.monotonic();
    if (now >= outageMs || (flapping && now % flapping.everyMs >= flapping.downMs)) return false;
    if (this.quota.tryTake(now)) return false;
    return failingShare === 1 || this.runtime.random() < failingShare;
  }

  // Not an Error: stack traces would take most of the rehearsal's time.
  private failureFor(status: number): object {
    const { retryAfterMs } = this.outage;
    if (status === NO_ANSWER) return { code: 'UND_ERR_HEADERS_TIMEOUT' };
    if (retryAfterMs === 0 || (status !== 429 && status !== 503)) return { status };
    return { status, headers: { 'retry-after': String(Math.ceil(retryAfterMs / 1_000)) } };
  }
}
