import { createHash } from 'node:crypto';
import { inspect } from 'node:util';

import { drainDeadLetters, memoryArchive, replay } from '@holdfast/dlq-archiver';
import { serviceBusQueue } from '@holdfast/functions';
import {
  deadLetter,
  decodeMessage,
  encodeMessage,
  plainValue,
  reschedule,
  wireBytesOf,
} from '@holdfast/service-bus';
import { eventually, fc } from '@holdfast/test-support';
import { startTestHost } from '@holdfast/testing';

import {
  anyParts,
  binary,
  data,
  described,
  hex,
  map,
  messageOf,
  missingFrom,
  NULL,
  sendAsWritten,
  sequence,
  string,
  symbol,
  uuid,
  value,
  type Parts,
} from './amqp-bytes';
import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';

const PAST_SAFE = '0020000000000001';
const DECIMAL = '3040000000000000 00000000000004d2';
const HUNDRED = hex('82 4059000000000000');

const properties: Parts['properties'] = [
  ['yes', hex('5601')],
  ['no', hex('5600')],
  ['int', hex('71 00000007')],
  ['uint', hex('70 00000007')],
  ['long', hex(`81 ${PAST_SAFE}`)],
  ['double', HUNDRED],
  ['float', hex('72 3f000000')],
  ['decimal', hex(`94 ${DECIMAL}`)],
  ['symbol', symbol('name')],
  ['time', hex('83 000000e8d4a51000')],
  ['span', described('com.microsoft:timespan', hex('81 0000000023c34600'))],
  ['__proto__', string('own')],
];

const SEEN_PROPERTIES = [
  ['yes', true],
  ['no', false],
  ['int', 7],
  ['uint', 7],
  ['long', '9007199254740993'],
  ['double', 100],
  ['float', 0.5],
  ['decimal', hex(DECIMAL)],
  ['symbol', 'name'],
  ['time', new Date(1e12)],
  ['span', 600_000_000],
  ['__proto__', 'own'],
];

/** Each with the text that a handler reads, and the text that 0.1.0 made its idempotency key from. */
const known = [
  {
    body: [value(map(uuid(0xfe), string('a'), uuid(0xff), string('b')))],
    correlationId: hex(`80 ${PAST_SAFE}`),
    text: '{"fefefefe-fefe-fefe-fefe-fefefefefefe":"a","ffffffff-ffff-ffff-ffff-ffffffffffff":"b"}',
    keyText: `{"${'\ufffd'.repeat(16)}":"b"}`,
  },
  {
    body: [
      value(
        map(string('__proto__'), string('x'), string('paid'), hex('5601'), string('sum'), HUNDRED),
      ),
    ],
    correlationId: binary('sixteen bytes...'),
    text: '{"__proto__":"x","paid":true,"sum":100}',
    keyText: '{"paid":1,"sum":100}',
  },
  { body: [data('ab'), data(''), data('c')], correlationId: uuid(1), text: 'abc', keyText: 'abc' },
  {
    body: [sequence(hex('5600')), sequence(hex('54 01'), symbol('two'))],
    correlationId: string('c-1'),
    text: '[false,1,"two"]',
    keyText: '[0,1,"two"]',
  },
  { body: [data('{}')], correlationId: hex('53 05'), text: '{}', keyText: '{}' },
  { body: [data('{}')], correlationId: string('c-2'), text: '{}', keyText: '{}' },
  ...[value, sequence].map((section) => {
    const json = '{"__proto__":{"type":"Buffer","data":[97]}}';
    const text = section === value ? json : `[${json}]`;
    return {
      body: [section(map(string('__proto__'), binary('a')))],
      correlationId: string('c-2'),
      text,
      keyText: text,
    };
  }),
].map((parts, index) => ({ ...parts, properties, messageId: string(`m-${index}`) }));

// The usual kind of message, which is cut up only when a property is needed.
const usual = {
  ...known[0],
  correlationId: string('c'),
  properties: properties.slice(0, -1),
  body: [data('{}')],
};

const all: Parts[] = [...known, usual, ...fc.sample(anyParts, { seed: 21, numRuns: 40 })].map(
  (parts, index) => ({
    ...parts,
    properties: [['index', hex(`52 ${index.toString(16).padStart(2, '0')}`)], ...parts.properties],
  }),
);

async function sendAll(sessions = false) {
  rig.bus.createQueue(queueName, { requiresSession: sessions });
  await sendAsWritten(rig.client.createSender(queueName), all, sessions ? 'A' : undefined);
}

/** Waits until the entity holds every message in this state, and checks that none has changed. */
async function expectExact(entity: string, state: string) {
  const messages = await eventually(async () => {
    const peeked = await rig.peek(entity);
    expect(peeked.map((message) => message.state)).toEqual(all.map(() => state));
    return peeked;
  });
  const changes = all.flatMap((parts, index) => {
    const message = messages.find((one) => one.applicationProperties.index === index);
    return missingFrom(wireBytesOf(message), parts).map((name) => `${index}: ${name}`);
  });
  expect(changes).toEqual([]);
}

function failingHandler() {
  const seen = new Map();
  function handler(body, { message, idempotencyKey }) {
    const { index, ...theirs } = message.applicationProperties;
    seen.set(index, {
      text: String(body),
      properties: Object.entries(theirs),
      idempotencyKey,
      correlationId: message.correlationId,
    });
    throw unavailable();
  }
  function expectSeen() {
    for (const [index, { text, keyText }] of known.entries()) {
      const hashed = JSON.stringify([queueName, `m-${index}`]) + keyText;
      const idempotencyKey = createHash('sha256').update(hashed).digest('hex').slice(0, 32);
      expect(seen.get(index)).toMatchObject({ text, properties: SEEN_PROPERTIES, idempotencyKey });
    }
    expect(known.map((_, index) => seen.get(index).correlationId)).toEqual([
      '9007199254740993',
      Buffer.from('sixteen bytes...'),
      Buffer.alloc(16, 1),
      'c-1',
      5,
      'c-2',
      'c-2',
      'c-2',
    ]);
  }
  return { options: { queueName, body: 'bytes', retry: muchLater, handler }, expectSeen };
}

test("a worker's copies keep every byte", async () => {
  await sendAll();
  const { options, expectSeen } = failingHandler();
  await rig.worker(options);
  await expectExact(queueName, 'scheduled');
  expectSeen();
});

test("a trigger's copies keep every byte", async () => {
  await sendAll();
  const { options, expectSeen } = failingHandler();
  const host = await startTestHost({
    settings: { Bus: rig.bus.connectionString },
    load: () => serviceBusQueue('orders', { connection: 'Bus', ...options }),
  });
  try {
    await expectExact(queueName, 'scheduled');
  } finally {
    await host.stop();
  }
  expectSeen();
});

test('a session worker reads the same, and its dead letters keep every byte', async () => {
  await sendAll(true);
  const { options, expectSeen } = failingHandler();
  await rig.worker({ ...options, sessions: true, retry: { maxAttempts: 1, parkInOutage: false } });
  await expectExact(`${queueName}/$DeadLetterQueue`, 'active');
  expectSeen();
});

describe('your own receiver', () => {
  let client;
  // A fresh copy of the SDK has a rhea that holdfast has not met, as at the start of a process.
  beforeEach(() =>
    jest.isolateModules(() => {
      const { ServiceBusClient } = require('@azure/service-bus');
      client = new ServiceBusClient(rig.bus.connectionString, { retryOptions: { maxRetries: 0 } });
    }),
  );
  afterEach(() => client.close());

  const own = () => ({
    receiver: client.createReceiver(queueName),
    sender: client.createSender(queueName),
    retry: muchLater,
  });

  test('keeps every byte, of messages received before the first call and after it', async () => {
    await sendAll();
    const options = own();
    const [first] = await options.receiver.peekMessages(1);
    for (const count of [10, all.length - 10]) {
      const messages = await options.receiver.receiveMessages(count);
      for (const { _rawAmqpMessage: decoded } of messages)
        decoded.applicationProperties = { added: 1 };
      expect(messages.filter(wireBytesOf)).toHaveLength(count === 10 ? 0 : count);
      await Promise.all(messages.map((message) => reschedule({ ...options, message })));
    }
    await expectExact(queueName, 'scheduled');
    const position =
      client._connectionContext.getManagementClient(queueName)._lastPeekedSequenceNumber;
    expect(position).toEqual(first.sequenceNumber);
  });

  test('abandons a first message that it cannot read again, and copies it when it returns', async () => {
    await sendAll();
    const options = own();
    jest.spyOn(options.receiver, 'peekMessages').mockResolvedValueOnce([]);
    const [message] = await options.receiver.receiveMessages(1);
    await expect(reschedule({ ...options, message })).rejects.toThrow(
      /exact copy, so it was abandoned/,
    );

    const messages = await options.receiver.receiveMessages(all.length);
    await Promise.all(messages.map((message) => reschedule({ ...options, message })));
    await expectExact(queueName, 'scheduled');
  });

  test('dead letters keep every byte through the archive and a replay', async () => {
    await sendAll();
    const { receiver } = own();
    const messages = await receiver.receiveMessages(all.length);
    await Promise.all(messages.map((message) => deadLetter({ receiver, message })));

    const options = {
      connection: rig.bus.connectionString,
      archive: memoryArchive(),
      logger: rig.logs.logger,
    };
    await drainDeadLetters({ ...options, queueName });
    await replay({ ...options, filter: { source: queueName }, canary: 0, ratePerSecond: 1_000 });
    await expectExact(queueName, 'active');
  });
});

test("any message keeps its bytes, and its id's, in the archive's encoding", () => {
  fc.assert(
    fc.property(anyParts, (parts) => {
      const stored = encodeMessage(decodeMessage(messageOf(parts)));
      expect(missingFrom(stored, parts)).toEqual([]);
      expect(stored.includes(Buffer.concat([parts.messageId, NULL]))).toBe(true);
    }),
    { seed: 22, numRuns: 500 },
  );
});

test("a property reads the same whatever its message's ids and body are", () => {
  const valuesOf = (parts: Parts) =>
    Object.entries(decodeMessage(messageOf(parts)).properties).map(([name, stored]) => [
      name,
      inspect(plainValue(stored)),
    ]);
  fc.assert(
    fc.property(anyParts, (parts) => {
      // With this name, every message is read in the same way.
      fc.pre(parts.properties.every(([name]) => name !== '__proto__'));
      const commonest = { ...usual, properties: parts.properties };
      expect(valuesOf(commonest)).toEqual(valuesOf(parts));
    }),
    { seed: 23, numRuns: 500 },
  );
});
