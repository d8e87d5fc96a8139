import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { casesOf, comparedWithPlain, Judge } from '../src/cases';
import { mixture } from '../src/mixtures';
import { table } from '../src/table';

// One quick case for each rule and each kind of path, some with fewer orders. `npm run outages` plays them all.
const QUICK = [
  ['flapping worker plain'],
  ['429-quota worker pipeline'],
  ['429-quota trigger plain'],
  ['poison worker pipeline'],
  ['invalid-5 worker plain'],
  ['invalid-200 worker plain'],
  ['gateway-404 worker plain', { ordersPerMinute: 1 }],
  ['returned-401 worker pipeline', { ordersPerMinute: 1 }],
  ['settling-refused worker pipeline', { queued: 10 }],
  ['full-queue worker breaker', { queued: 40 }],
  ['full-queue trigger breaker', { queued: 40 }],
  ['paths-quiet worker plain'],
  ['paths-quiet batch-trigger plain'],
  ['paths-quiet session-batch-trigger pipeline'],
  ['paths-quiet storage-worker plain'],
  ['paths-quiet storage-trigger pipeline'],
].map(([name, changes]) => ({ name, changes }));

const judge = new Judge({ seed: 1, product: path.join(__dirname, '..', '..') });
const cases = new Map(
  table.flatMap(casesOf).map((one) => [`${one.scenario.name} ${one.path} ${one.policy}`, one]),
);

beforeAll(() => void execFileSync(process.execPath, [require.resolve('../build.js')]));

test.each(QUICK)('$name', async ({ name, changes }) => {
  const one = cases.get(name);
  const { breaches } = await judge.judge({ ...one, scenario: { ...one.scenario, ...changes } });
  expect(breaches).toEqual([]);
});

test.each(comparedWithPlain(casesOf(mixture(1, 'worker'))))(
  'a mixture of troubles, with the policy $policy',
  async (one) => expect((await judge.judge(one)).breaches).toEqual([]),
);
