import { CircuitOpenError, PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { numbered, useBench } from './support/bench';

const bench = useBench();

const NONE = {
  sent: 0,
  pending: 0,
  expired: 0,
  outcomeUnknown: 0,
  noTarget: 0,
  claimed: 0,
  failed: 0,
};

test('a replayed message reaches the handler as it first did, at attempt 1', async () => {
  const seen = [];
  let isBroken = true;
  await bench.work(
    (_body, { attempt, idempotencyKey, message }) => {
      seen.push({ attempt, idempotencyKey, message });
      if (isBroken) throw new Error('down');
    },
    { retry: { maxAttempts: 2, backoff: { delayMs: () => 1 } } },
  );
  const body = Buffer.from('{"id":9007199254740993,"amt":10.50}');
  const applicationProperties = { TenantId: 'a', traceparent: '00-1-2-01', 'Diagnostic-Id': 'd' };
  await bench.send([{ messageId: 'a/b#c', body, correlationId: 'c-1', applicationProperties }]);
  await eventually(() => expect(bench.deadLettered()).toBe(1));
  await bench.drain();
  isBroken = false;

  expect(await bench.replay()).toEqual({ ...NONE, matched: 1, sent: 1 });

  await eventually(() => expect(seen).toHaveLength(3));
  expect(seen[2]).toEqual(seen[0]);
  expect(seen[2].message).toMatchObject({ body, applicationProperties });
  expect(await bench.entries()).toEqual([
    expect.objectContaining({ status: 'replayed', timesReplayed: 1, replayedTo: 'orders' }),
  ]);
  expect(await bench.replay()).toEqual({ ...NONE, matched: 0 });
});

test('the canary passes, and the rest follows in order', async () => {
  await bench.archived(numbered(120));
  const seen = [];
  await bench.work(({ n }) => void seen.push(n), { concurrency: 1 });

  expect(await bench.replay()).toEqual({ ...NONE, matched: 120, sent: 120 });

  await eventually(() => expect(seen).toEqual([...Array(120).keys()]));
});
