import { fromSdk, plainValue } from '@holdfast/service-bus';
import { eventually, fc } from '@holdfast/test-support';
import rhea from 'rhea';

import { mapValues } from '../src/codec/message';
import { muchLater, soon, unavailable, useServiceBus } from './rig';

const rig = useServiceBus();

/** Sends a message, has it rescheduled three times, and gives it as it was and as it ends. */
async function afterThreeCopies(message) {
  const queueName = await rig.bus.createQueue();
  await rig.send(queueName, [message]);
  const [original] = await rig.peek(queueName);
  const seen = [];
  await rig.worker({
    queueName,
    body: 'bytes',
    retry: { ...soon, maxAttempts: 4 },
    handler(body, { message }) {
      seen.push(Buffer.from(body));
      body.fill(0);
      message.body.fill(0);
      for (const value of Object.values(message.applicationProperties))
        if (Buffer.isBuffer(value)) value.fill(0);
      message.applicationProperties.added = true;
      throw unavailable();
    },
  });
  const [last] = await rig.deadLetters(queueName, 1);
  return { original, last, seen };
}

test.each([
  ['text', Buffer.from('hello')],
  ['JSON with long numbers', Buffer.from('{"id":9007199254740993,"amt":10.50}')],
  ['bytes that are not UTF-8', Buffer.from([0xff, 0xfe, 0, 0x80])],
  ['nothing', Buffer.alloc(0)],
])('a body of %s keeps its bytes, whatever the handler does to them', async (_name, body) => {
  const { last, seen } = await afterThreeCopies({ body });
  expect(seen).toEqual([body, body, body, body]);
  expect(last.body).toEqual(body);
  expect(last._rawAmqpMessage.bodyType).toBe('data');
});

test.each([
  ['value', 'plain text', 'plain text'],
  ['value', { id: 1, tags: ['a'], ratio: 0.5 }, '{"id":1,"tags":["a"],"ratio":0.5}'],
  ['value', Buffer.from('raw'), 'raw'],
  ['sequence', [1, 'two'], '[1,"two"]'],
])('a %s body %j keeps its type', async (bodyType, body, text) => {
  const { original, last, seen } = await afterThreeCopies({ bodyType, body });
  expect(last._rawAmqpMessage.body).toEqual(original._rawAmqpMessage.body);
  expect(last._rawAmqpMessage.bodyType).toBe(original._rawAmqpMessage.bodyType);
  expect(seen.map(String)).toEqual([text, text, text, text]);
});

test('properties, addressing and trace context are kept', async () => {
  const applicationProperties = {
    TenantId: 'Upper',
    tenantId: 'lower',
    'Diagnostic-Id': '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01',
    holdfastRegion: 'not one of ours',
    when: new Date('2026-03-04T05:06:07.890Z'),
    guid: rhea.types.wrap_uuid(Buffer.alloc(16, 7)),
    ticks: rhea.types.wrap_long(Buffer.from('08daa1b2c3d4e5f6', 'hex')),
    negative: -5,
    fraction: 1.5,
    off: false,
    nothing: null,
    huge: rhea.types.wrap_double(1e21),
    notANumber: rhea.types.wrap_double(NaN),
    timeSpan: rhea.types.wrap_described(
      rhea.types.wrap_long(600_000_000),
      'com.microsoft:timespan',
    ),
  };
  const properties = {
    correlationId: 'c-1',
    contentType: 'application/x-order',
    contentEncoding: 'identity',
    subject: 'order',
    to: 'there',
    replyTo: 'back',
    replyToGroupId: 'their-session',
    groupId: 'tenant-1',
  };
  const messageAnnotations = { 'x-opt-partition-key': 'tenant-1' };
  const { original, last } = await afterThreeCopies({
    bodyType: 'data',
    body: Buffer.from('1'),
    applicationProperties,
    properties,
    messageAnnotations,
  });

  expect(original.applicationProperties).toMatchObject({ huge: 1e21, notANumber: NaN });
  expect(last.applicationProperties).toMatchObject(original.applicationProperties);
  expect(last.applicationProperties).not.toHaveProperty('added');
  expect(last._rawAmqpMessage.properties).toMatchObject(properties);
  expect(last.partitionKey).toBe('tenant-1');
});

test('an id of the greatest length is kept, and the copy has a valid one', async () => {
  const messageId = 'i'.repeat(128);
  const { last } = await afterThreeCopies({ body: 1, messageId });
  expect(last.applicationProperties.holdfastMessageId).toBe(messageId);
  expect(last.messageId).toHaveLength(32);
});

test.each([
  ['its body', { body: Buffer.alloc(256 * 1024 - 120) }],
  [
    'its properties',
    {
      body: Buffer.from('1'),
      applicationProperties: { a: 'a'.repeat(32_000), b: 'b'.repeat(32_000), c: 'c'.repeat(1_400) },
    },
  ],
])(
  'a message with no room for counters beside %s is dead-lettered, and its neighbours are rescheduled',
  async (_name, large) => {
    const queueName = await rig.bus.createQueue();
    await rig.sendNumbers(queueName, 3);
    await rig.send(queueName, [{ messageId: 'large', ...large }]);
    await rig.sendNumbers(queueName, 3);
    await rig.worker({
      queueName,
      body: 'bytes',
      retry: muchLater,
      handler: () => Promise.reject(unavailable()),
    });

    const [letter] = await rig.deadLetters(queueName, 1);
    expect(letter).toMatchObject({ messageId: 'large', deadLetterReason: 'CopyTooLarge' });
    expect(letter.body.equals(large.body)).toBe(true);
    await eventually(async () =>
      expect((await rig.peek(queueName)).map(({ state }) => state)).toEqual(
        Array(6).fill('scheduled'),
      ),
    );
  },
);

test.each([
  ['no body', { bodyType: 'value', body: undefined }],
  ['numeric ids', { properties: { messageId: 7, correlationId: 0 } }],
  [
    'binary ids',
    {
      properties: {
        messageId: Buffer.alloc(16, 1),
        correlationId: rhea.types.wrap_binary(Buffer.from('abc')),
      },
    },
  ],
  [
    'maps that resemble bytes and described values',
    { applicationProperties: { a: { 0: 1, 1: 300 }, b: { descriptor: 1, type: null } } },
  ],
  [
    'empty maps, and a map that is just like bytes',
    { applicationProperties: { a: {}, b: { 0: 1, 1: 2 }, c: [{}, Buffer.alloc(0)] } },
  ],
  [
    'hundreds of properties',
    { applicationProperties: Object.fromEntries(Array.from({ length: 900 }, (_, n) => [n, n])) },
  ],
])('a message with %s is copied like any other', async (_name, odd) => {
  const { original, last } = await afterThreeCopies({
    bodyType: 'data',
    body: Buffer.from('1'),
    ...odd,
  });
  expect(last.deadLetterReason).toBe('RetriesExhausted');
  expect([last.body, last.correlationId]).toEqual([original.body, original.correlationId]);
  for (const [name, value] of Object.entries(original.applicationProperties ?? {}))
    expect(last.applicationProperties[name]).toEqual(value);
});

test.each([
  ['our own receiver', true],
  ["a receiver on the SDK's defaults", false],
])('any properties are read as they were sent, from %s', async (_name, skipConvertingDate) => {
  const name = fc.stringMatching(/^[a-z]{1,6}$/);
  const map = (values) => fc.dictionary(name, values, { maxKeys: 3, noNullPrototype: true });
  const bytes = fc.uint8Array({ minLength: 1, maxLength: 3 }).map((array) => Buffer.from(array));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.string(),
      fc.integer(),
      fc.array(tie('item')),
      map(tie('item')),
    ),
    item: fc.oneof(bytes, tie('value')),
  }));
  const sent = fc.sample(map(value), { seed: 13, numRuns: 100 });
  const queueName = await rig.bus.createQueue();
  await rig.send(
    queueName,
    sent.map((applicationProperties) => ({ body: 1, applicationProperties })),
  );

  const received = await rig.peek(queueName, { skipConvertingDate });
  expect(received.map((message) => mapValues(fromSdk(message).properties, plainValue))).toEqual(
    sent,
  );
});
