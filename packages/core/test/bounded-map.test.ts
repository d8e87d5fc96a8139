import { BoundedMap } from '@holdfast/core';
import { seededRandom } from '@holdfast/test-support';

test('a bounded map holds the newest entries, whatever is set and deleted', () => {
  const random = seededRandom(1);
  const map = new BoundedMap(5);
  let expected = [];
  for (let step = 0; step < 5_000; step++) {
    const key = Math.floor(random() * 12);
    if (random() < 0.3) {
      map.delete(key);
      expected = expected.filter((other) => other !== key);
    } else {
      map.set(key, step);
      if (!expected.includes(key)) expected = [...expected, key].slice(-5);
    }
    expect([...map.keys()]).toEqual(expected);
  }
});
