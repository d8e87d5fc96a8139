import { randomFor } from './random';
import { hasSessions, isStorage, PATHS, POLICIES } from './scenario';
import type { HandlerStyle, Path, Scenario, Trouble } from './scenario';

const STYLES: HandlerStyle[] = ['no-signal', 'rethrows', 'swallows', 'returns-response'];

/** One to three troubles at random times, on a random app. It may dead-letter, but never lose. */
export function mixture(seed: number, onPath?: Path): Scenario {
  const random = randomFor('mixture', seed);
  const pick = <Item>(...items: Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const drawnPath = pick(...PATHS);
  const path = onPath ?? drawnPath;

  function trouble(): Trouble {
    const from = pick(0, 2, 5, 15, 30);
    const period = { from, to: from + pick(1, 5, 20, 70) };
    const down = { type: 'status', status: 503, ...period } as const;
    return pick<Trouble>(
      down,
      { ...down, status: pick(401, 404, 500, 502) },
      { ...down, share: pick(0.1, 0.5, 0.8) },
      { ...down, cycle: { downSeconds: pick(20, 60, 90), everySeconds: 120 } },
      { ...down, status: 429, share: pick(0.3, 1), retryAfterSeconds: pick(undefined, 5, 60) },
      { type: 'quota', perSecond: pick(1, 5), retryAfterSeconds: pick(1, undefined), ...period },
      { type: 'hang', ...period },
      { type: 'bad-deploy', ...period },
      isStorage(path) ? down : { type: 'settling-refused', from, to: from + pick(1, 5) },
    );
  }

  // A session's bad orders hold up its good ones, each for as long as its attempts last.
  const count = Math.min(pick(1, 5, 40), hasSessions(path) ? 2 : Infinity);
  const badOrders = { count, status: pick(400, 500), at: pick(1, 10, 40) };
  return {
    name: `mixture-${seed}`,
    instances: pick(1, 2, 3),
    ordersPerMinute: pick(0.2, 1, 6),
    queued: pick(0, 0, 20, 200),
    badOrders: pick(undefined, badOrders),
    troubles: Array.from({ length: pick(1, 2, 3) }, trouble),
    handler: pick(undefined, pick(...STYLES)),
    paths: [path],
    policies: POLICIES,
    limits: { dead: Infinity },
  };
}
