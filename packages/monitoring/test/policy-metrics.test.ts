import { trace } from '@opentelemetry/api';

import { instrument } from '@holdfast/monitoring';
import {
  chaos,
  circuitBreaker,
  compose,
  constant,
  hedge,
  keyed,
  rateLimit,
  retry,
  retryBudget,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { failureOf } from '@holdfast/test-support';

import { startSdk } from './support/open-telemetry';

let sdk;
let instrumentation;
beforeEach(() => {
  sdk = startSdk();
  instrumentation = instrument();
});
afterEach(() => {
  instrumentation.dispose();
  return sdk.stop();
});

const rowsOf = async (metric) =>
  (await sdk.points(metric)).map(({ attributes, value }) => [...Object.values(attributes), value]);

test('hedges and injected faults are counted, and marked on the span', async () => {
  const enabled = jest
    .fn()
    .mockReturnValueOnce(true)
    .mockReturnValueOnce(false)
    .mockReturnValue(true);
  const budget = retryBudget({ ratio: 0, maxTokens: 2 });
  const policy = compose(hedge({ name: 'search', budget }), chaos({ name: 'drill', enabled }));
  await trace.getTracer('test').startActiveSpan('request', async (span) => {
    for (let call = 0; call < 3; call++) await policy.execute(() => 'ok').catch(() => {});
    span.end();
  });
  expect(await rowsOf('holdfast.hedges')).toEqual([
    ['search', 'won', 1],
    ['search', 'lost', 1],
    ['search', 'skipped', 1],
  ]);
  expect(await rowsOf('holdfast.chaos.faults')).toEqual([['drill', 'error', 4]]);
  expect(sdk.spans()[0].events.slice(0, 2)).toMatchObject([
    { name: 'holdfast.chaos', attributes: { 'holdfast.chaos.when': 'before' } },
    { name: 'holdfast.hedge', attributes: { 'holdfast.hedge.result': 'won' } },
  ]);
});

test('no key reaches a label, even when every policy is named after its tenant', async () => {
  const make = (name) =>
    compose(
      retry({ name, backoff: constant({ delayMs: 0 }) }),
      circuitBreaker({ name, failureThreshold: 2 }),
      hedge({ name }),
      chaos({ name, enabled: true }),
    );
  const tenants = keyed(make, { name: 'payments' });
  for (let key = 0; key < 150; key++)
    await failureOf(tenants.get(`tenant-${key}`).execute(() => 1));

  expect(await rowsOf('holdfast.retries')).toEqual([['payments', 'ChaosError', 300]]);
  expect(await rowsOf('holdfast.hedges')).toEqual([['payments', 'lost', 300]]);
  expect(await rowsOf('holdfast.chaos.faults')).toEqual([['payments', 'error', 600]]);
  expect(await rowsOf('holdfast.circuit.changes')).toEqual([['payments', 'open', 150]]);
  expect(await rowsOf('holdfast.circuit.unclosed')).toEqual([['payments', 150]]);
});

test("a rate limit's refusals are counted, without the key", async () => {
  const make = (name) => rateLimit({ name, limit: 1, perMs: 60_000, maxWaitMs: 0 });
  const tenants = keyed(make, { name: 'quotas' });
  await Promise.allSettled(
    ['a', 'a', 'b', 'b', 'b'].map((key) => tenants.get(key).execute(() => 1)),
  );
  expect(await rowsOf('holdfast.rate_limit.refusals')).toEqual([['quotas', 3]]);
});

test("the gauge has the worst of the keys' states, and lets go of an evicted circuit", async () => {
  const clock = manualClock();
  const make = () =>
    compose(circuitBreaker({ name: 'same', clock, failureThreshold: 1 }), chaos({ enabled: true }));
  const tenants = keyed(make, { maxKeys: 2 });
  const gauges = async () => [
    ...(await rowsOf('holdfast.circuit.state')),
    ...(await rowsOf('holdfast.circuit.unclosed')),
  ];
  await failureOf(tenants.get('a').execute(() => 1));
  await failureOf(tenants.get('b').execute(() => 1));
  expect(await gauges()).toEqual([
    ['keyed', 2],
    ['keyed', 2],
  ]);

  await clock.advance(3_600_000);
  tenants.get('c');
  expect(await gauges()).toEqual([
    ['keyed', 2],
    ['keyed', 1],
  ]);
  tenants.get('d');
  expect(await gauges()).toEqual([
    ['keyed', 0],
    ['keyed', 0],
  ]);
  expect(await rowsOf('holdfast.keyed.changes')).toEqual([['keyed', 'evicted', 2]]);
});

test('metricName groups the keys as the user likes', async () => {
  const tenants = keyed(() => circuitBreaker(), { metricName: (key) => key.slice(0, 2) });
  for (const key of ['eu-1', 'eu-2', 'us-1']) tenants.get(key).isolate();
  tenants.get('eu-2').reset();
  expect(await rowsOf('holdfast.circuit.state')).toEqual([
    ['eu', 3],
    ['us', 3],
  ]);
});
