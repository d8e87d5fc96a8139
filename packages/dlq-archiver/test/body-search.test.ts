import { gzipSync } from 'node:zlib';

import { memoryArchive, readableBody, UnsearchedBodyError } from '@holdfast/dlq-archiver';
import { Encoded } from '../../service-bus/src/sdk/encoded';
import { fc } from '@holdfast/test-support';

import { toMessage } from '../src/transports/queue-message';
import { collect } from './support/fixture';
import { store } from './support/records';

/** Whether one dead letter matches: true, false, or why it could not be searched. */
async function outcome(letter, filter, system = 'servicebus') {
  const archive = memoryArchive();
  await store(archive, [letter], system);
  const passed = [];
  const found = await collect(archive.list(filter, { onUnreadable: (one) => passed.push(one) }));
  for (const error of passed) expect(error).toBeInstanceOf(UnsearchedBodyError);
  return passed[0]?.problem ?? found.length === 1;
}

const ZOE = '{"customer":{"name":"Zoë","id":9007199254740993}}';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const shortString = (text) =>
  Buffer.concat([Buffer.from([Buffer.byteLength(text)]), Buffer.from(text)]);
const binaryXml = (text) =>
  Buffer.concat([
    Buffer.from('@\x06string\x08'),
    shortString('http://schemas.microsoft.com/2003/10/Serialization/'),
    Buffer.from([0x99]),
    shortString(text),
  ]);
const amqpString = (text) => ({
  messageId: 'value',
  body: Buffer.from(text),
  bodyType: 'value',
  amqpBody: new Encoded(Buffer.concat([Buffer.from([0xa1]), shortString(text)])),
  fields: { contentType: 'text/plain; charset=utf-16' },
  properties: {},
  sequenceNumber: '1',
  enqueuedAt: 0,
  deliveryCount: 1,
});
const onQueue = (messageText) => ({
  message: toMessage({ messageId: 'q', messageText, insertedOn: new Date() }, 'orders'),
});
const base64 = Buffer.from(ZOE).toString('base64');

test.each([
  ['plain JSON', { body: ZOE }],
  ['escapes', { body: ZOE.replace('ë', '\\u00EB') }],
  ['a combining mark', { body: ZOE.normalize('NFD') }],
  ['indentation', { body: ZOE.replace(/[{,]/g, '$&\r\n    ').replaceAll(':', ' : ') }],
  ['gzip', { body: gzipSync(ZOE), contentEncoding: 'gzip' }],
  ['gzip by a property', { body: gzipSync(ZOE), properties: { 'Content-Encoding': 'gzip' } }],
  ['UTF-16 with a mark', { body: utf16(`\uFEFF${ZOE}`) }],
  ['a charset', { body: Buffer.from(ZOE, 'latin1'), contentType: 'a/b; charset=iso-8859-1' }],
  ['binary XML', { body: binaryXml(ZOE) }],
  ['an AMQP string that names a charset', { message: amqpString(ZOE) }],
  ['Storage Queue text', onQueue(ZOE), 'storagequeue'],
  ['Storage Queue base64', onQueue(base64), 'storagequeue'],
  ['Storage Queue base64 in lines', onQueue(base64.replace(/.{20}/g, '$&\n')), 'storagequeue'],
])('a customer is found in %s, and no other', async (_name, letter, system = undefined) => {
  const filters = (name, id) => [
    { containing: name },
    { containing: `"name":"${name}"` },
    { where: { 'customer.name': name } },
    { where: { 'customer.id': id } },
  ];
  for (const filter of filters('Zoë', '9007199254740993'))
    expect([filter, await outcome(letter, filter, system)]).toEqual([filter, true]);
  for (const filter of filters('Zoé', '9007199254740992'))
    expect([filter, await outcome(letter, filter, system)]).toEqual([filter, false]);
});

test.each([
  ['lines.sku=B', true],
  ['lines[1].sku=B', true],
  ['lines.1.sku=B', true],
  ['lines[*].sku=A', true],
  ['lines[0].sku=B', false],
  ['lines[7].sku=B', false],
  ['$.Lines.SKU=A', true],
  ['lines.sku=a', false],
  ['tags=new', true],
  ['total=10.50', true],
  ['total=010.5', false],
  ['code=7', false],
  ['paid=false', true],
  ['note=null', true],
  ['absent=undefined', false],
  ['odata.type=Order', true],
  ['constructor.name=Object', false],
  ['lines.length=2', false],
  ['properties.tenant=acme', true],
  ['properties.Tenant=other', false],
  ['properties.Retries=3', true],
  ['$.properties.own=yes', true],
])('where %s is %s', async (condition, expected) => {
  const body = {
    lines: [{ sku: 'A' }, { sku: 'B' }],
    tags: ['new'],
    total: 10.5,
    code: '007',
    paid: false,
    note: null,
    'odata.type': 'Order',
    properties: { own: 'yes' },
  };
  const letter = { body, properties: { Tenant: 'acme', Retries: 3 } };
  const where = Object.fromEntries([condition.split('=')]);
  expect(await outcome(letter, { where })).toBe(expected);
});

test('any text is found however JSON spells it, also in JSON within JSON', async () => {
  const escaped = (json) =>
    json.replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const names = fc.string({ unit: 'grapheme', minLength: 1 }).filter((name) => name.trim() !== '');
  await fc.assert(
    fc.asyncProperty(names, async (name) => {
      const body = escaped(JSON.stringify({ name }));
      expect(await outcome({ body }, { where: { name }, containing: name })).toBe(true);
      expect(await outcome({ body: { inner: body } }, { containing: name })).toBe(true);
    }),
    { seed: 31, numRuns: 100 },
  );
});

describe('a body that cannot be searched is reported', () => {
  const where = { id: '7' };
  const bomb = { body: gzipSync(Buffer.alloc(17 * 2 ** 20, ' ')), contentEncoding: 'gzip' };

  test.each([
    [{ body: Buffer.from([0xff, 0xc0]) }, { containing: 'x' }, 'The body is not UTF-8 text.'],
    [{ body: utf16('{"id":7}') }, { containing: '"id"' }, 'The body is not text.'],
    [{ body: 'x', contentEncoding: 'gzip' }, { where }, expect.stringContaining('as gzip')],
    [bomb, { where }, 'The body unpacks to more than 16 MiB.'],
    [{ body: '<id>7</id>' }, { where }, expect.stringContaining('not a JSON object')],
    [{ body: '{"id":7' }, { where }, expect.stringContaining('not a JSON object')],
  ])('%#', async (letter, filter, problem) => {
    expect(await outcome(letter, filter)).toEqual(problem);
  });

  test('unless the answer is known without it', async () => {
    const body = Buffer.concat([Buffer.from([0xff]), Buffer.from('Zoë')]);
    expect(await outcome({ body }, { containing: 'Zoë' })).toBe(true);
    expect(await outcome({ body }, { where: { ...where, 'properties.a': 'b' } })).toBe(false);
    expect(await outcome({ body }, { where, reason: 'Other' })).toBe(false);
    expect(await outcome({ body: '' }, { where })).toBe(false);
    expect(await outcome(onQueue('order123'), { containing: 'r123' }, 'storagequeue')).toBe(true);
  });
});

test('a body that is nested deeply, or is all escapes, spaces or accents, is searched in linear time', async () => {
  const size = 500_000;
  const before = process.cpuUsage();
  const nested = `${'['.repeat(size)}{"id":7}${']'.repeat(size)}`;
  expect(await outcome({ body: nested }, { where: { id: '7' } })).toBe(true);
  const marks = '\u0301\u0316';
  for (const unit of ['\\', ' ', '\\u', '\u0301', marks, '\\u0301\\u0316'])
    expect(await outcome({ body: unit.repeat(size) }, { containing: '"ë"' })).toBe(false);
  expect(await outcome({ body: { id: marks.repeat(size) } }, { where: { id: '7' } })).toBe(false);
  expect(process.cpuUsage(before).user).toBeLessThan(10_000_000);
});

test('readableBody names the kind, keeps numbers exact, and cuts what is long', () => {
  const read = (body, fields = {}, options = {}) =>
    readableBody({ body: Buffer.from(body), applicationProperties: {}, ...fields }, options);

  expect(read(gzipSync(ZOE), { contentEncoding: 'gzip' })).toEqual({
    kind: 'json',
    text: ZOE,
    truncated: false,
  });
  expect(read('')).toMatchObject({ kind: 'empty' });
  expect(read('plain words', {}, { maxLength: 6 })).toEqual({
    kind: 'text',
    text: 'plain…',
    truncated: true,
  });
  expect(read([0xff, 0xc0, 1, 2], {}, { maxLength: 4 })).toMatchObject({
    kind: 'binary',
    text: '/8AB',
    truncated: true,
  });
});
