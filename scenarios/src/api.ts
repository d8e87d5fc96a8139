import { setTimeout as sleep } from 'node:timers/promises';

import type { Ledger, Order } from './ledger';
import { MINUTE, SECOND, type Trouble } from './scenario';

const CALL_MS = 100;
// How long Node's fetch waits for a response's headers.
const FETCH_TIMEOUT_MS = 300 * SECOND;

type Answer = { status: number; retryAfterSeconds?: number } | 'hang';

/** The dependency that orders are sent to. It answers as `fetch` does. */
export class Api {
  private readonly buckets = new Map<Trouble, { tokens: number; seconds: number }>();

  constructor(
    private readonly troubles: Trouble[],
    private readonly ledger: Ledger,
    private readonly elapsedMs: () => number,
    private readonly random: () => number,
    private readonly trace?: (line: object) => void,
  ) {}

  get activeTroubles(): Trouble[] {
    const minute = this.elapsedMs() / MINUTE;
    return this.troubles.filter(({ from, to = Infinity }) => from <= minute && minute < to);
  }

  async call(order: Order, idempotencyKey: string, signal?: AbortSignal): Promise<Response> {
    signal?.throwIfAborted();
    const answer = this.answer(order);
    this.trace?.({ call: order.id, answer });
    this.ledger.called(order.id, idempotencyKey, answer === 'hang' ? undefined : answer.status);
    await sleep(answer === 'hang' ? FETCH_TIMEOUT_MS : CALL_MS, undefined, { signal });
    if (answer === 'hang') {
      const timeout = { name: 'HeadersTimeoutError', code: 'UND_ERR_HEADERS_TIMEOUT' };
      const cause = Object.assign(new Error('Headers Timeout Error'), timeout);
      throw new TypeError('fetch failed', { cause });
    }
    const { status, retryAfterSeconds } = answer;
    const headers = retryAfterSeconds ? { 'retry-after': String(retryAfterSeconds) } : undefined;
    return new Response(null, { status, headers });
  }

  private answer(order: Order): Answer {
    for (const trouble of this.activeTroubles) {
      const answer = this.answerIn(trouble);
      if (answer) return answer;
    }
    return { status: order.failsWith ?? 200 };
  }

  private answerIn(trouble: Trouble): Answer | undefined {
    const seconds = (this.elapsedMs() - trouble.from * MINUTE) / SECOND;
    switch (trouble.type) {
      case 'hang':
        return 'hang';
      case 'status': {
        const { status, retryAfterSeconds, share = 1, cycle } = trouble;
        const isDown = !cycle || seconds % cycle.everySeconds < cycle.downSeconds;
        return isDown && this.random() < share ? { status, retryAfterSeconds } : undefined;
      }
      case 'quota': {
        const { perSecond, retryAfterSeconds } = trouble;
        const last = this.buckets.get(trouble) ?? { tokens: perSecond, seconds };
        const tokens = Math.min(perSecond, last.tokens + (seconds - last.seconds) * perSecond);
        this.buckets.set(trouble, { tokens: tokens >= 1 ? tokens - 1 : tokens, seconds });
        return tokens >= 1 ? undefined : { status: 429, retryAfterSeconds };
      }
      default:
        return undefined;
    }
  }
}
