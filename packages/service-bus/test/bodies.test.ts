import { gzipSync } from 'node:zlib';

import { drainDeadLetters, memoryArchive } from '@holdfast/dlq-archiver';
import { serviceBusQueue } from '@holdfast/functions';
import { PermanentError } from '@holdfast/policies';
import { bodyForKey, decodeMessage, idText, plainValue } from '@holdfast/service-bus';
import { eventually, fc } from '@holdfast/test-support';
import { startTestHost } from '@holdfast/testing';

import { dotnetString } from '../../recovery/test/dotnet';
import { hex, map, messageOf, NULL, string, value } from './amqp-bytes';
import { soon, unavailable, useLocalBroker } from './rig';

const queueName = 'orders';
const rig = useLocalBroker({ queues: { [queueName]: {} } });

const order = { name: 'Zoë' };
const json = JSON.stringify(order);
const gzipped = (body) => ({ body, bodyType: 'data', properties: { contentEncoding: 'gzip' } });

/** Each message, with the body that its handler must get. */
const readable = {
  dotnet: [{ body: dotnetString(json) }, order],
  utf16: [{ body: Buffer.from(`\uFEFF${json}`, 'utf16le') }, order],
  latin1: [{ body: Buffer.from(json, 'latin1'), contentType: 'text/json; charset=latin1' }, order],
  gzip: [gzipped(gzipSync(json)), order],
  gzipProperty: [
    { body: gzipSync(json), applicationProperties: { 'Content-Encoding': 'gzip' } },
    order,
  ],
  empty: [{ body: Buffer.alloc(0), applicationProperties: { kind: 'ping' } }, undefined],
  nullValue: [{ body: null, bodyType: 'value' }, undefined],
  long: [
    { body: Buffer.from('{"accountId":1234567890123456789}') },
    { accountId: '1234567890123456789' },
  ],
  // An AMQP string is UTF-8, whatever the content type says.
  stringValue: [
    { body: json, bodyType: 'value', properties: { contentType: 'text/json; charset=utf-16' } },
    order,
  ],
};

const unreadable = {
  cutGzip: [gzipped(gzipSync('{"card":"private"}').subarray(0, -4)), /unexpected end of file/],
  notGzip: [gzipped(Buffer.from('{"card":"private"}')), /declared as gzip/],
  tooLarge: [gzipped(gzipSync(Buffer.alloc(17 * 2 ** 20, 'private'))), /more than 16 MiB/],
  cutDotnet: [{ body: dotnetString('{"card":"private"}').subarray(0, -2) }, /cut off/],
  cutJson: [{ body: Buffer.from('\uFEFF{"card":private', 'utf16le') }, /not JSON/],
};

async function sendAll(cases) {
  for (const [messageId, [message]] of Object.entries(cases)) {
    const id = message.bodyType
      ? { properties: { ...message.properties, messageId } }
      : { messageId };
    await rig.send(queueName, [{ ...message, ...id }]);
  }
}

let host;
afterEach(() => host?.stop());

const consumers = {
  worker: (options) => rig.worker({ queueName, ...options }),
  async trigger(options) {
    const { logger } = rig.logs;
    host = await startTestHost({
      load: () => serviceBusQueue('work', { connection: 'Bus', queueName, logger, ...options }),
      settings: { Bus: rig.bus.connectionString },
    });
  },
};

describe.each(Object.entries(consumers))('a %s', (_name, start) => {
  test('reads what each sender writes, and reads its copy the same', async () => {
    await sendAll(readable);
    const seen = {};
    await start({
      retry: { ...soon, parkInOutage: false },
      handler(body, { message, attempt }) {
        (seen[message.messageId] ??= []).push(body);
        if (attempt === 1) throw unavailable();
      },
    });

    const expected = Object.entries(readable).map(([id, [, body]]) => [id, [body, body]]);
    await eventually(() => expect(seen).toEqual(Object.fromEntries(expected)));
    await rig.emptied(queueName);
  });

  test('dead-letters a broken body with its cause, and does not log it', async () => {
    await sendAll(unreadable);
    const handler = jest.fn();
    await start({ handler });

    for (const letter of await rig.deadLetters(queueName, Object.keys(unreadable).length)) {
      const [{ body }, cause] = unreadable[letter.messageId];
      expect(letter.deadLetterReason).toBe('UnreadableBody');
      expect(letter.deadLetterErrorDescription).toMatch(cause);
      expect(body.equals(letter.body)).toBe(true);
    }
    await eventually(() => expect(JSON.stringify(rig.logs.lines)).toContain('not JSON'));
    expect(JSON.stringify(rig.logs.lines)).not.toContain('private');
    expect(handler).not.toHaveBeenCalled();
  });

  test('gives a body function the bytes as sent, and dead-letters what it refuses', async () => {
    await rig.send(queueName, [
      { body: Buffer.from('a,b'), subject: 'csv' },
      { body: Buffer.from('private'), subject: 'other' },
    ]);
    const seen = [];
    await start({
      body(bytes, { subject }) {
        if (subject !== 'csv') throw new Error(`Cannot read ${bytes}`);
        const cells = bytes.toString().split(',');
        bytes.fill(0);
        return cells;
      },
      retry: { ...soon, parkInOutage: false },
      handler(cells) {
        if (seen.push(cells.join('+')) === 1) throw unavailable();
      },
    });

    const [letter] = await rig.deadLetters(queueName, 1);
    expect(letter.deadLetterReason).toBe('UnreadableBody');
    expect(letter.deadLetterErrorDescription).toContain('Cannot read private');
    await eventually(() => expect(seen).toEqual(['a+b', 'a+b']));
    await eventually(() => expect(JSON.stringify(rig.logs.lines)).toContain('function threw'));
    expect(JSON.stringify(rig.logs.lines)).not.toContain('private');
  });
});

test('the archive keeps the bytes as they were sent', async () => {
  await sendAll({ gzip: readable.gzip });
  await consumers.worker({ handler: () => Promise.reject(new PermanentError('no')) });
  await rig.deadLetters(queueName, 1);

  const archive = memoryArchive();
  const { logger } = rig.logs;
  await drainDeadLetters({ connection: rig.bus.connectionString, queueName, archive, logger });
  const { value: entry } = await archive.list()[Symbol.asyncIterator]().next();
  expect((await archive.get(entry.id)).message.body).toEqual(readable.gzip[0].body);
});

const decoded = (body, properties = []) =>
  decodeMessage(messageOf({ messageId: string('m'), correlationId: NULL, properties, body }));

test('a long or a ulong is a number if it is safe, and else its digits', () => {
  const near = (middle) => fc.bigInt({ min: middle - 3n, max: middle + 3n });
  const integers = fc.oneof(
    fc.bigInt({ min: -(2n ** 63n), max: 2n ** 64n - 1n }),
    near(2n ** 53n),
    near(-(2n ** 53n)),
    near(0n),
  );
  fc.assert(
    fc.property(integers, (integer) => {
      const digits = BigInt.asUintN(64, integer).toString(16).padStart(16, '0');
      const long = hex(`${integer >= 2n ** 63n ? 80 : 81}${digits}`);
      const expected = Number.isSafeInteger(Number(integer)) ? Number(integer) : `${integer}`;
      const message = decoded([value(map(string('id'), long))], [['id', long]]);
      expect(JSON.parse(message.body.toString())).toEqual({ id: expected });
      expect(plainValue(message.properties.id)).toBe(expected);
    }),
    { seed: 16, numRuns: 300 },
  );
});

test.each([
  ['no body section', [], '', 'null'],
  ['a null value', [value(NULL)], '', 'null'],
  [
    'a large long',
    [value(map(string('id'), hex('81 4000000000000001')))],
    '{"id":"4611686018427387905"}',
    '{"id":{"type":"Buffer","data":[64,0,0,0,0,0,0,1]}}',
  ],
])('a message with %s keeps the key that 0.1.0 gave it', (_name, sections, text, keyText) => {
  const message = decoded(sections);
  expect(message.body.toString()).toBe(text);
  expect(bodyForKey(message).toString()).toBe(keyText);
});

test('a large ulong as a correlation id keeps the text under which it is archived', () => {
  const correlationId = hex('80 4000000000000001');
  const parts = { messageId: string('m'), correlationId, properties: [], body: [] };
  expect(idText(decodeMessage(messageOf(parts)).fields.correlationId, '')).toBe('4000000000000001');
});
