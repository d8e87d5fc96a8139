import { QueueServiceClient } from '@azure/storage-queue';
import { eventually, startAzurite } from '@holdfast/test-support';
import { startTestHost } from '@holdfast/testing';

import { amqp } from '../../testing/src/broker/amqp/codec';
import { withProperties } from '../../testing/src/broker/amqp/content';
import { Intake } from '../../testing/src/broker/store/intake';
import { Queue } from '../../testing/src/broker/store/queue';
import { LanguageWorker } from '../../testing/src/host/language-worker';
import { verificationTriggers } from '../src';
import { afterTest, expectNothingIn, misbehave, outcomes, scratchBroker } from './rig';

const QUEUES = { queueName: 'scratch', batchQueue: 'batches', sessionQueue: 'ordered' };

let azurite;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite.close());

async function app({ scratch = {}, isRunning = true } = {}) {
  const { broker, run } = await scratchBroker(scratch);
  broker.createQueue('batches');
  const storage = azurite.connectionString;
  if (isRunning) {
    const host = await startTestHost({
      settings: { ServiceBus: broker.connectionString, AzureWebJobsStorage: storage },
      load: () => verificationTriggers({ connection: 'ServiceBus', ...QUEUES }),
    });
    afterTest(() => host.stop());
  }
  return { broker, run: (only, more) => run({ ...QUEUES, host: true, storage, only, ...more }) };
}

/** Changes what the host hands to a function. */
const onInput = (change) => () =>
  misbehave(LanguageWorker, 'invoke', (invoke, target, input, ...rest) =>
    invoke(target, (...args) => change(input(...args)), ...rest),
  );

/** Changes the bytes of the envelope, wherever in the input they are. */
function replacing(from, to) {
  return function replace(value) {
    if (Buffer.isBuffer(value))
      return Buffer.from(value.toString('latin1').replaceAll(from, to), 'latin1');
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(replace);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, replace(inner)]));
  };
}

const redeliverOnce = () => {
  let isFirst = true;
  misbehave(Queue, 'remove', function (remove, message) {
    if (!isFirst) return remove(message);
    isFirst = false;
    this.putBack(message, true);
  });
};

const withoutReason = () =>
  misbehave(Queue, 'rewrite', (rewrite, message, content) =>
    rewrite(
      message,
      withProperties(content, new Map([['DeadLetterReason', amqp().types.wrap_string('Other')]])),
    ),
  );

test.each([
  [
    'host-envelope',
    "lower-cases a property's name",
    onInput(replacing('TenantId', 'tenantID')),
    /properties/,
  ],
  [
    'host-envelope',
    'rounds a long number',
    onInput(replacing('67890}', '67000}')),
    /body has changed/,
  ],
  ['host-complete', 'does not complete', redeliverOnce, /saw \[1,1\]/],
  [
    'host-retry',
    "drops a copy's counters",
    onInput(replacing('holdfastSource', 'holdfastSourcX')),
    /saw \[1,1\]/,
  ],
  ['host-dead-letter', 'loses the reason', withoutReason, /"Other"/],
  [
    'host-batch',
    "drops a copy's counters",
    onInput(replacing('holdfastSource', 'holdfastSourcX')),
    /The attempts/,
  ],
  ['host-session', 'repeats a finished message', redeliverOnce, /The runs/],
  ['host-trailer', 'trims a body', onInput(replacing(/[ \t]+$/g, '')), /idempotency key/],
])('%s fails on a host that %s', async (check, _how, misbehaveNow, detail) => {
  const { broker, run } = await app();
  misbehaveNow();

  const { checks, leftBehind } = await run([check]);

  expect(checks).toMatchObject([{ result: 'failed', detail: expect.stringMatching(detail) }]);
  expect(leftBehind).toEqual([]);
  expectNothingIn(broker, ...Object.values(QUEUES));
});

test('host-lock fails if the lock is not renewed', async () => {
  const { broker, run } = await app({ scratch: { lockDurationMs: 1_500 } });
  broker.refuse({ operation: 'renew', error: 'InvalidOperation' });

  expect(outcomes(await run(['host-lock']))).toEqual({
    'host-lock': expect.stringMatching(/^failed: The attempts/),
  });
});

test('an app that is not running disproves nothing, and is waited for once', async () => {
  const { broker, run } = await app({ isRunning: false });
  const sends = jest.spyOn(Intake.prototype, 'send');

  const verification = await run(['host-envelope', 'host-retry'], { timeoutMs: 2_000 });

  expect(Object.values(outcomes(verification))).toEqual(['unavailable', 'unavailable']);
  expect(sends).toHaveBeenCalledTimes(1);
  expectNothingIn(broker, 'scratch');
});

test("the app keeps someone else's message for later, and a Storage Queue that exists stays", async () => {
  const { broker, run } = await app();
  const theirs = QueueServiceClient.fromConnectionString(azurite.connectionString).getQueueClient(
    'holdfast-verify-host',
  );
  await theirs.create();

  expect(outcomes(await run(['host-trailer']))).toEqual({ 'host-trailer': 'in-use' });
  broker.send('scratch', { body: { holdfastVerify: "x') or true" } });

  expect((await theirs.deleteIfExists()).succeeded).toBe(true);
  await eventually(() => expect(Object.values(broker.counts('scratch'))).toEqual([0, 1, 0, 0, 0]));
});
