import { constant } from '@holdfast/backoff';
import { HostJson } from '@holdfast/functions';
import { isoDurationMs } from '@holdfast/service-bus';
import { fc } from '@holdfast/test-support';
import {
  checkConfiguration,
  startLocalBroker,
  type ConfigurationOptions,
  type LocalBroker,
  type LocalQueueOptions,
} from '@holdfast/testing';

const MINUTE = 60_000;
const sound = { deadLetterOnExpiry: true };

let broker: LocalBroker;
let queues = 0;
beforeAll(async () => {
  broker = await startLocalBroker({
    queues: { sound, hasty: { ...sound, maxDeliveryCount: 1 } },
    topics: {
      events: { subscriptions: { billing: sound, ordered: { ...sound, requiresSession: true } } },
    },
  });
});
afterAll(() => broker.close());

const check = (options: Partial<ConfigurationOptions>) =>
  checkConfiguration({ connection: broker.connectionString, ...options });

async function found(options: Partial<ConfigurationOptions>) {
  const { findings } = await check(options);
  return findings.map(({ severity, check, subject }) => `${severity} ${check} ${subject}`);
}

function queueWith(settings: LocalQueueOptions) {
  const queueName = `queue${++queues}`;
  broker.createQueue(queueName, { ...sound, ...settings });
  return queueName;
}

test('a sound set-up passes every check, and no message is touched', async () => {
  const before = broker.stats();
  const report = await check({ queueName: 'sound', hostJson: { version: '2.0' } });

  expect(report).toMatchObject({ findings: [], unchecked: [] });
  expect(report.passed).toHaveLength(13);
  expect(broker.stats()).toMatchObject({
    messagesSent: before.messagesSent,
    deliveries: before.deliveries,
  });
});

test.each<[LocalQueueOptions, Partial<ConfigurationOptions>, string | undefined]>([
  [{ maxDeliveryCount: 2 }, {}, 'error delivery-limit'],
  [{ maxDeliveryCount: 4 }, {}, 'warning delivery-limit'],
  [{ maxDeliveryCount: 5 }, {}, undefined],
  [{ defaultTimeToLiveMs: 55 * MINUTE }, {}, 'error lifetime'],
  [{ defaultTimeToLiveMs: 56 * MINUTE }, {}, undefined],
  [{ defaultTimeToLiveMs: MINUTE }, { retry: { maxAttempts: 3 } }, undefined],
  [{ defaultTimeToLiveMs: MINUTE }, { retry: { maxAgeMs: MINUTE } }, undefined],
  [
    { defaultTimeToLiveMs: 600 * MINUTE },
    { retry: { maxAttempts: 1e9, backoff: constant({ delayMs: 1_000 }) } },
    'error lifetime',
  ],
  [{ deadLetterOnExpiry: false }, {}, 'warning expiry'],
  [{ deadLetterOnExpiry: false, defaultTimeToLiveMs: 600 * MINUTE }, {}, 'error expiry'],
  [{ lockDurationMs: 10_000 }, {}, 'warning lock'],
  [{}, { hostJson: { functionTimeout: '00:10:00' } }, 'warning lock'],
  [{}, { hostJson: { functionTimeout: '-1' }, handlerMs: 6 * MINUTE }, 'error lock'],
  [{}, { hostJson: { functionTimeout: '00:10:00' }, handlerMs: MINUTE }, undefined],
  [{}, { hostJson: { functionTimeout: '00:10:00' }, handlerMs: 290_000 }, 'error lock'],
  [{}, { hostJson: {}, cardinality: 'many', handlerMs: 50_000 }, 'error lock'],
  [{}, { hostJson: {}, cardinality: 'many', handlerMs: 40_000 }, undefined],
  [{ requiresSession: true }, {}, 'error sessions'],
  [{}, { sessions: true }, 'error sessions'],
  [{ requiresSession: true }, { sessions: true }, undefined],
  [{ requiresSession: true }, { sessions: true, hostJson: {} }, undefined],
  [
    { requiresSession: true, maxDeliveryCount: 9 },
    { sessions: true, hostJson: {}, cardinality: 'many' },
    'warning delivery-limit',
  ],
  [{ forwardTo: 'sound' }, {}, 'error entity'],
  [{ partitioned: true }, {}, undefined],
  [{ duplicateDetectionWindowMs: MINUTE }, {}, undefined],
  [{ partitioned: true, duplicateDetectionWindowMs: MINUTE }, {}, 'warning partitions'],
  [
    { partitioned: true, duplicateDetectionWindowMs: MINUTE, requiresSession: true },
    { sessions: true },
    undefined,
  ],
])('a queue with %j, used with %j: %s', async (settings, options, expected) => {
  const queueName = queueWith(settings);
  expect(await found({ queueName, ...options })).toEqual(
    expected ? [`${expected} ${queueName}`] : [],
  );
});

test.each<[object, number | undefined, string[]]>([
  [{ functionTimeout: '00:00:20' }, undefined, ['warning function-timeout']],
  [{ FunctionTimeout: '00:01:00' }, 2 * MINUTE, ['error function-timeout']],
  [{ functionTimeout: '00:01:00' }, 50_000, ['error function-timeout']],
  [{}, 4.6 * MINUTE, ['warning function-timeout']],
  [{ extensions: { ServiceBus: { prefetchCount: '100' } } }, undefined, ['warning host']],
  [{ extensionBundle: { version: '[3.*, 4.0.0)' } }, undefined, ['error host']],
  [{ extensionBundle: { version: '[3.*, 5.0.0)' } }, undefined, []],
  [{ extensionBundle: { version: '[4.0.0, 4.9.0)' } }, undefined, []],
])('host.json %j with a handler of %s ms', async (hostJson, handlerMs, expected) => {
  expect(await found({ queueName: 'sound', hostJson, handlerMs })).toEqual(
    expected.map((finding) => `${finding} host.json`),
  );
});

test("a session's batch must fit in its lock", async () => {
  const queueName = queueWith({ requiresSession: true, maxDeliveryCount: 400 });
  const app = { queueName, sessions: true, cardinality: 'many', handlerMs: 1_000 } as const;
  const sized = (maxMessageBatchSize: number) => ({
    extensions: { serviceBus: { maxMessageBatchSize } },
  });

  expect(await found({ ...app, hostJson: sized(46) })).toEqual([`warning lock ${queueName}`]);
  expect(await found({ ...app, hostJson: sized(45) })).toEqual([]);
});

test('with several processes, a waiting session needs deliveries', async () => {
  const app = { sessions: true, hostJson: {} };
  const [few, many] = [10, 288].map((maxDeliveryCount) =>
    queueWith({ requiresSession: true, maxDeliveryCount }),
  );
  process.env.FUNCTIONS_WORKER_PROCESS_COUNT = '2';
  try {
    expect(await found({ ...app, queueName: few })).toEqual([`error delivery-limit ${few}`]);
    expect(await found({ ...app, queueName: many })).toEqual([]);
  } finally {
    delete process.env.FUNCTIONS_WORKER_PROCESS_COUNT;
  }
});

test('with sessions, prefetching is an error', async () => {
  const queueName = queueWith({ requiresSession: true, maxDeliveryCount: 400 });
  const hostJson = { extensions: { serviceBus: { prefetchCount: 10 } } };
  expect(await found({ queueName, sessions: true, hostJson })).toEqual(['error host host.json']);
});

test('an app setting overrides host.json, as it does for the host', async () => {
  process.env.AzureFunctionsJobHost__functionTimeout = '00:00:10';
  try {
    expect(await found({ queueName: 'sound', hostJson: { functionTimeout: '00:05:00' } })).toEqual([
      'warning function-timeout host.json',
    ]);
  } finally {
    delete process.env.AzureFunctionsJobHost__functionTimeout;
  }
});

test('a time that cannot be read is named', async () => {
  await expect(check({ queueName: 'sound', hostJson: { functionTimeout: '5m' } })).rejects.toThrow(
    'host.json: functionTimeout must be a time such as "00:05:00", but is "5m".',
  );
});

test('a subscription needs a retry queue that exists and is itself sound', async () => {
  const billing = { topicName: 'events', subscriptionName: 'billing' };
  expect(await found(billing)).toEqual(['error retry-queue events/subscriptions/billing']);
  expect(await found({ ...billing, retryQueue: 'absent' })).toEqual(['error retry-queue absent']);
  expect(await found({ ...billing, retryQueue: 'hasty' })).toEqual(['error delivery-limit hasty']);
  expect(await found({ ...billing, retryQueue: 'sound' })).toEqual([]);
  expect(await found({ ...billing, subscriptionName: 'ordered', sessions: true })).toEqual([]);
});

test('an entity that does not exist passes none of the checks on it', async () => {
  const { findings, passed } = await check({ queueName: 'absent' });
  expect(findings).toMatchObject([{ check: 'entity', problem: 'It does not exist.' }]);
  expect(passed).toEqual(['retry-queue', 'tier']);
});

test('the Basic tier lacks sessions and topics', async () => {
  const basic = await startLocalBroker({ tier: 'Basic', queues: { sound } });
  const connection = basic.connectionString;
  try {
    expect(await found({ connection, queueName: 'sound' })).toEqual([]);
    expect(await found({ connection, queueName: 'sound', sessions: true })).toContain(
      'error tier namespace',
    );
    expect(await found({ connection, topicName: 'a', subscriptionName: 'b' })).toContain(
      'error tier namespace',
    );
  } finally {
    await basic.close();
  }
});

test.each([
  [['Listen'], ['may not send']],
  [['Send'], ['may not listen']],
  [['Listen', 'Send'], []],
] as const)('with the rights %j it checks what it can', async (rights, problems) => {
  const connection = broker.connectionStringWith({ rights });
  const report = await check({ connection, queueName: 'hasty', hostJson: {}, alwaysOn: true });

  expect(report.findings.map(({ problem }) => problem)).toEqual(
    problems.map((problem) => expect.stringContaining(problem)),
  );
  expect(report.passed).toContain('function-timeout');
  expect(report.unchecked).toContainEqual({
    check: 'delivery-limit',
    reason: 'the connection lacks Manage rights',
  });
});

test('a Functions app needs Manage rights wherever its copies go, or they may never wake it', async () => {
  const connection = broker.connectionStringWith({ rights: ['Listen', 'Send'] });
  const app = { connection, hostJson: {} };
  const billing = { topicName: 'events', subscriptionName: 'billing', retryQueue: 'sound' };

  expect(await found({ ...app, queueName: 'sound' })).toEqual(['error scaling sound']);
  expect(await found({ ...app, ...billing })).toEqual(['error scaling sound']);
  expect(await found({ ...app, queueName: 'sound', alwaysOn: true })).toEqual([]);
  expect(
    await found({ ...app, queueName: queueWith({ requiresSession: true }), sessions: true }),
  ).toEqual([]);
  expect(await found({ connection, queueName: 'sound' })).toEqual([]);
});

test.each([
  [['Manage'], /forwards its dead letters to .*sound,/],
  [['Listen', 'Send'], /forwards its dead letters to another entity/],
] as const)('with the rights %j it notices forwarded dead letters', async (rights, problem) => {
  const queueName = queueWith({ forwardDeadLettersTo: 'sound' });
  const { findings } = await check({
    connection: broker.connectionStringWith({ rights }),
    queueName,
  });

  expect(findings).toMatchObject([
    { severity: 'warning', problem: expect.stringMatching(problem) },
  ]);
});

test('a broker that does not answer is a failure, not a clean report', async () => {
  const gone = await startLocalBroker();
  await gone.close();
  await expect(check({ connection: gone.connectionString, queueName: 'sound' })).rejects.toThrow(
    'Service Bus did not answer about "sound"',
  );
});

test('both spellings of a duration read as the same time', () => {
  const parts = fc.tuple(fc.nat(400), fc.nat(23), fc.nat(59), fc.nat(59));
  const twoDigits = (part: number) => String(part).padStart(2, '0');
  fc.assert(
    fc.property(parts, ([days, hours, minutes, seconds]) => {
      const expected = Date.UTC(1970, 0, 1 + days, hours, minutes, seconds);
      const time = [hours, minutes, seconds].map(twoDigits).join(':');
      expect(isoDurationMs(`P${days}DT${hours}H${minutes}M${seconds}S`)).toBe(expected);
      const functionTimeout = days > 0 ? `${days}.${time}` : time;
      expect(new HostJson({ functionTimeout }).functionTimeoutMs).toBe(expected);
    }),
    { seed: 7 },
  );
  expect(isoDurationMs('P10675199DT2H48M5.4775807S')).toBe(Infinity);
});
