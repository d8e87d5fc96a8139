import { drainDeadLetters, memoryArchive, replay } from '@holdfast/dlq-archiver';
import { serviceBusQueue } from '@holdfast/functions';
import { decodeMessage, encodeMessage, wireBytesOf } from '@holdfast/service-bus';
import { eventually } from '@holdfast/test-support';
import { startTestHost } from '@holdfast/testing';

import {
  binary,
  data,
  map,
  messageOf,
  missingFrom,
  NULL,
  sendAsWritten,
  sequence,
  string,
  uuid,
  value,
  type Parts,
} from './amqp-bytes';
import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';

// rhea makes the bytes the map's prototype, and then cannot set its length.
const oddMap = map(string('__proto__'), binary('a'), string('length'), string('1'));
const ordinary = { correlationId: string('c'), properties: [], body: [data('{}')] };

// The broker refuses a binary property, but rhea reads a uuid as bytes too.
const oddProperties: Parts['properties'] = [
  ['__proto__', uuid(1)],
  ['length', string('1')],
];

const all: Parts[] = [
  {},
  { properties: oddProperties },
  { body: [value(oddMap)] },
  { body: [sequence(string('a')), sequence(oddMap)] },
  // A key that rhea cannot turn into text.
  { body: [value(map(map(string('toString'), NULL), string('a')))] },
  { body: [data('{}'), Buffer.concat([Buffer.from([0, 0x53, 0x78]), oddMap])] },
  {},
].map((parts, index) => ({ ...ordinary, ...parts, messageId: string(`m-${index}`) }));
const ids = all.map((_, index) => `m-${index}`);
// A copy has no footer.
const FOOTER_AT = 5;

async function sendAll(sessions = false) {
  rig.bus.createQueue(queueName, { requiresSession: sessions });
  await sendAsWritten(rig.client.createSender(queueName), all, sessions ? 'A' : undefined);
}

function recording(then = () => {}) {
  const seen = new Map();
  function handler(body, { message }) {
    seen.set(message.messageId, [String(body), Object.keys(message.applicationProperties)]);
    then();
  }
  return { seen, options: { queueName, body: 'bytes', handler } };
}

const fail = () => {
  throw unavailable();
};

async function expectUnchanged(state: string) {
  const messages = await eventually(async () => {
    const peeked = await rig.peek(queueName);
    expect(peeked.map((message) => message.state)).toEqual(all.map(() => state));
    return peeked.map(wireBytesOf);
  });
  for (const [index, parts] of all.entries()) {
    const expected = index === FOOTER_AT ? { ...parts, body: ordinary.body } : parts;
    const copy = messages.find((bytes) => bytes.includes(ids[index]));
    expect(missingFrom(copy, expected)).toEqual([]);
  }
}

test.each([false, true])(
  'a worker handles messages that rhea cannot decode, like any other (sessions: %s)',
  async (sessions) => {
    await sendAll(sessions);
    const { seen, options } = recording();
    await rig.worker({ ...options, sessions });

    await rig.bus.idle();
    expect([...seen.keys()].sort()).toEqual(ids);
    expect(seen.get('m-1')).toEqual(['{}', ['__proto__', 'length']]);
    expect(seen.get('m-2')[0]).toBe('{"__proto__":{"type":"Buffer","data":[97]},"length":"1"}');
    expect(rig.bus.stats()).toMatchObject({ deliveries: all.length, connectionsOpened: 2 });
  },
);

test("a worker's copies of them keep every byte", async () => {
  await sendAll();
  await rig.worker({ ...recording(fail).options, retry: muchLater });
  await expectUnchanged('scheduled');
});

test("a trigger's copies of them keep every byte", async () => {
  await sendAll();
  const { options } = recording(fail);
  const host = await startTestHost({
    settings: { Bus: rig.bus.connectionString },
    load: () => serviceBusQueue('orders', { connection: 'Bus', retry: muchLater, ...options }),
  });
  try {
    await expectUnchanged('scheduled');
  } finally {
    await host.stop();
  }
});

test('they can be dead-lettered, archived and replayed', async () => {
  await sendAll();
  const retry = { maxAttempts: 1, parkInOutage: false };
  const worker = await rig.worker({ ...recording(fail).options, retry });
  const letters = await rig.deadLetters(queueName, all.length);
  expect(letters.map((letter) => letter.deadLetterReason)).toEqual(
    all.map(() => 'RetriesExhausted'),
  );
  await worker.stop();

  const options = {
    connection: rig.bus.connectionString,
    archive: memoryArchive(),
    logger: rig.logs.logger,
  };
  await drainDeadLetters({ ...options, queueName });
  await replay({ ...options, filter: { source: queueName }, canary: 0, ratePerSecond: 1_000 });
  await expectUnchanged('active');
});

test('a binary property named __proto__ survives being decoded and stored', () => {
  const parts = { ...all[0], properties: [['__proto__', binary('a')], oddProperties[1]] };
  expect(missingFrom(encodeMessage(decodeMessage(messageOf(parts))), parts)).toEqual([]);
});
