import { fc } from '@holdfast/test-support';

import { SortedSet } from '../../src/broker/store/sorted-set';

test('it agrees with a sorted array', () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(60), { maxLength: 200, size: 'max' }),
      fc.nat(60),
      fc.nat(20),
      (toggled, from, limit) => {
        const set = new SortedSet<number>((a, b) => a - b);
        const model = new Set<number>();
        for (const item of toggled) {
          set.delete(item);
          if (model.delete(item)) continue;
          model.add(item);
          set.add(item);
        }
        const sorted = [...model].sort((a, b) => a - b);
        expect([set.size, set.first(), set.slice()]).toEqual([sorted.length, sorted[0], sorted]);
        expect(set.slice((item) => item >= from, limit)).toEqual(
          sorted.filter((item) => item >= from).slice(0, limit),
        );
      },
    ),
    { seed: 4 },
  );
});

test('with 100,000 items added in order, an operation still takes few comparisons', () => {
  let comparisons = 0;
  const set = new SortedSet<number>((a, b) => (comparisons++, a - b));
  for (let item = 0; item < 100_000; item++) set.add(item);
  set.slice((item) => (comparisons++, item >= 50_000), 10);
  for (let item = 0; item < 100_000; item++) set.delete(item);
  expect(comparisons / 200_000).toBeLessThan(20);
});
