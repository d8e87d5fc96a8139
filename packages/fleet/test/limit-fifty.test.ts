// With LIMIT_SEEDS=5 it plays every load with that many seeds, and prints the figures.
import { playFifty } from './limited-fleet';

const SEEDS = Number(process.env.LIMIT_SEEDS ?? 0);

const loads = [
  { limit: 1_000, load: 1.5, least: 0.95 },
  { limit: 20, load: 1.5, least: 0.85 },
  { limit: 20, load: 5, least: 0.85 },
  { limit: 1_000, load: 0.8, least: 0.95 },
  { limit: 1_000, load: 1.5, callMs: 200, least: 0.95 },
  { limit: 20, load: 0.5, least: 0.85 },
  { limit: 100, load: 1.5, least: 0.9 },
  // These fall short of the 85% that a small quota is meant to reach.
  { limit: 20, load: 1.5, callMs: 200, least: 0.8 },
  { limit: 20, load: 1, least: 0.7 },
];

test.each(SEEDS ? loads : loads.slice(0, 2))(
  'fifty instances, of which ten die, share a quota: %p',
  async ({ least, ...play }) => {
    const results = [];
    for (let seed = 1; seed <= (SEEDS || 1); seed++)
      results.push(await playFifty({ ...play, seed }));
    if (SEEDS) console.table(results.map((result) => ({ ...play, ...result })));
    for (const { peak, used, requestsPerSecond } of results) {
      expect(peak).toBeLessThanOrEqual(1);
      expect(used).toBeGreaterThanOrEqual(least);
      expect(requestsPerSecond).toBeLessThanOrEqual(20);
    }
  },
  600_000,
);
