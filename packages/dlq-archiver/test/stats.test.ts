import { fc } from '@holdfast/test-support';

import { summarize } from '../src/archive/stats';

async function* entriesOf(pairs) {
  for (const [time, word] of pairs)
    yield { status: 'archived', source: '__proto__', reason: word, deadLetteredAt: new Date(time) };
}

test('the histogram and the causes add up, in bounded room, in any order', async () => {
  const spans = fc
    .constantFrom(1e5, 1e8, 2e14)
    .chain((max) =>
      fc.array(fc.tuple(fc.integer({ min: 0, max }), fc.string()), { size: 'medium' }),
    );
  await fc.assert(
    fc.asyncProperty(spans, async (pairs) => {
      const { total, causes, otherCauses, histogram, bySource } = await summarize(entriesOf(pairs));
      const inBucket = (from) =>
        pairs.filter(([time]) => time >= +from && time < +from + histogram.bucketMs).length;
      const sum = (items) => items.reduce((all, { count }) => all + count, 0);

      expect(total).toBe(pairs.length);
      expect(Object.values(bySource)).toEqual(total ? [total] : []);
      expect(sum(causes) + otherCauses).toBe(total);
      expect(sum(histogram.buckets)).toBe(total);
      expect(histogram.buckets.length).toBeLessThanOrEqual(24);
      for (const { from, count } of histogram.buckets) expect(count).toBe(inBucket(from));
    }),
    { seed: 5, numRuns: 100 },
  );
});
