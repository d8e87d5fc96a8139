import { gzipSync } from 'node:zlib';

import { systemRuntime } from '@holdfast/core';
import { declaresGzip, Processor, readBody, readText } from '@holdfast/recovery';
import { fc, memoryLogger } from '@holdfast/test-support';
import { z } from 'zod';

import { dotnetBytes, dotnetString } from './dotnet';
import { receivedOf } from './fake-transport';

const seeded = { seed: 16, numRuns: 300 };
const unreadable = (message) =>
  expect.objectContaining({ name: 'UnreadableBodyError', message: expect.stringMatching(message) });
const readJson = (text) => readBody({ body: Buffer.from(text) }, 'json');
const utf16le = (text) => Buffer.from(text, 'utf16le');

const anyText = fc
  .tuple(fc.string({ unit: 'binary' }), fc.constantFrom(1, 1, 1, 40, 8_000))
  .map(([text, times]) => text.repeat(times))
  // These would be, or would complete, a byte-order mark.
  .filter((text) => !/^[\0\uFEFF\uFFFE]/.test(text));

const charsets = [
  (text) => ({ body: Buffer.from(text) }),
  (text) => ({ body: Buffer.from(`\uFEFF${text}`), contentType: 'text/plain; charset=latin1' }),
  (text) => ({ body: utf16le(`\uFEFF${text}`), contentType: 'text/plain; charset=utf-8' }),
  (text) => ({ body: utf16le(`\uFEFF${text}`).swap16() }),
  (text) => ({ body: utf16le(text), contentType: 'application/json;CHARSET="UTF-16"' }),
  (text) => ({ body: utf16le(text).swap16(), contentType: 'text/plain; charset=utf-16be; a=b' }),
  (text) => ({ body: dotnetString(text), contentType: 'text/plain; charset=utf-16' }),
  (text) => ({ body: dotnetString(text, true) }),
  (text) => ({ body: dotnetBytes(utf16le(`\uFEFF${text}`)) }),
];
const packings = [
  (body) => ({ body }),
  (body) => ({ body: gzipSync(body), isGzipped: true }),
  (body) => ({ body: dotnetBytes(gzipSync(body)), isGzipped: true }),
];

describe('text', () => {
  test('is read back from every charset, in every packing', () => {
    const forms = [fc.constantFrom(...charsets), fc.constantFrom(...packings)];
    fc.assert(
      fc.property(anyText, ...forms, (text, encode, pack) => {
        const encoded = encode(text);
        expect(readText({ ...encoded, ...pack(encoded.body) })).toBe(text);
      }),
      seeded,
    );
  });

  test.each([
    ['80e9', 'text/plain; charset=windows-1252', '€é'],
    ['5a6feb', 'text/plain; charset=ISO-8859-1', 'Zoë'],
    ['93fa967b', 'text/plain; charset=Shift_JIS', '日本'],
    ['40686f6d65', 'no type at all', '@home'],
    ['', undefined, ''],
  ])('%s as %s is %j', (hex, contentType, text) => {
    expect(readText({ body: Buffer.from(hex, 'hex'), contentType })).toBe(text);
  });

  test.each([
    ['fffe7b', undefined, /not UTF-16LE text/],
    ['fffe00d8', undefined, /not UTF-16LE text/],
    ['fffe00007b000000', undefined, /not supported/],
    ['5a6feb', 'text/plain; charset=utf-8', /not UTF-8 text/],
    ['7b7d', 'text/plain; charset=klingon', /not supported/],
    [gzipSync('{}').toString('hex'), undefined, /not UTF-8 text/],
  ])('%s as %s is refused', (hex, contentType, cause) => {
    const body = Buffer.from(hex, 'hex');
    expect(() => readText({ body, contentType })).toThrow(unreadable(cause));
  });
});

describe('gzip and binary XML', () => {
  test('are refused wherever they are cut off', () => {
    const tagLength = dotnetBytes(Buffer.alloc(0)).length - 4;
    fc.assert(
      fc.property(anyText, fc.nat(), (text, at) => {
        const cut = (bytes, from) => bytes.subarray(0, from + (at % (bytes.length - from)));
        expect(() => readText({ body: cut(gzipSync(text), 1), isGzipped: true })).toThrow(
          unreadable(/declared as gzip/),
        );
        expect(() => readText({ body: cut(dotnetBytes(Buffer.from(text)), tagLength) })).toThrow(
          unreadable(/cut off/),
        );
        expect(() => readText({ body: cut(dotnetString(text), tagLength - 6) })).toThrow(
          unreadable(/cut off/),
        );
      }),
      { ...seeded, numRuns: 100 },
    );
  });

  test('with a byte changed are read or refused, and a refusal never quotes them', () => {
    const json = JSON.stringify({ card: 'private' });
    const forms = [fc.constantFrom(...charsets), fc.constantFrom(...packings)];
    fc.assert(
      fc.property(...forms, fc.nat(), fc.nat(255), (encode, pack, at, byte) => {
        const declared = { ...encode(json), ...pack(encode(json).body) };
        declared.body[at % declared.body.length] = byte;
        try {
          readBody(declared, 'json');
        } catch (error) {
          expect(error).toEqual(unreadable(/^The body (?!.*(card|private))/));
        }
      }),
      { ...seeded, numRuns: 1_000 },
    );
  });

  test('unpack to 16 MiB and no further', () => {
    const full = gzipSync(Buffer.alloc(16 * 2 ** 20, 'a'));
    const read = (...members) => readText({ body: Buffer.concat(members), isGzipped: true });
    expect(read(full)).toHaveLength(16 * 2 ** 20);
    expect(() => read(full, gzipSync('a'))).toThrow(unreadable(/more than 16 MiB/));

    const peakKib = process.resourceUsage().maxRSS;
    expect(() => read(...Array(128).fill(full))).toThrow(unreadable(/more than 16 MiB/));
    expect(process.resourceUsage().maxRSS - peakKib).toBeLessThan(100 * 1024);
  });

  test.each([
    ['9dffffffff41', /cut off/],
    ['99014100', /past its end/],
    ['400161', /no plain string/],
    [`${'a8'.repeat(1_001)}01`, /no plain string/],
  ])('binary XML with wrong records is refused (%#)', (hex, cause) => {
    const body = Buffer.concat([dotnetString('').subarray(0, -1), Buffer.from(hex, 'hex')]);
    expect(() => readText({ body })).toThrow(unreadable(cause));
  });

  test.each([
    ['gzip', {}, true],
    [' X-GZip ', {}, true],
    ['utf-8', { 'Content-Encoding': 'gzip' }, true],
    [undefined, { 'content-encoding': 'gzip' }, true],
    ['utf-8', { 'Content-Encoding': 7 }, false],
    [undefined, { compression: 'gzip' }, false],
  ])('the encoding %j with %j declares gzip: %s', (encoding, properties, expected) => {
    expect(declaresGzip(encoding, properties)).toBe(expected);
  });
});

describe('JSON', () => {
  // Each is a piece of JSON, with the value that it must give.
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc
        .oneof(
          fc.bigInt({ min: -(10n ** 24n), max: 10n ** 24n }),
          fc.bigInt({ min: 2n ** 53n - 3n, max: 2n ** 53n + 3n }),
          fc.bigInt({ min: -(10n ** 16n), max: 10n ** 16n }),
        )
        .map((n) => [`${n}`, n > -(2n ** 53n) && n < 2n ** 53n ? Number(n) : `${n}`]),
      fc
        .constantFrom('0.#', '-#.5', '#e2', '#E-2', '1e-#', '0e+#', '7', 'null')
        .map((form) => form.replace('#', '12345678901234567891'))
        .map((text) => [text, JSON.parse(text)]),
      fc
        .string({ unit: fc.constantFrom('12345678901234567891', '"', '\\', ':', ' ', 'é') })
        .map((text) => [JSON.stringify(text), text]),
      fc
        .tuple(fc.array(tie('json'), { maxLength: 4 }), fc.constantFrom(',', ', ', ',\r\n\t'))
        .map(([items, comma]) => [
          `[${items.map(([text]) => text).join(comma)}]`,
          items.map(([, value]) => value),
        ]),
      fc
        .tuple(fc.string(), tie('json'))
        .map(([key, [text, value]]) => [`{${JSON.stringify(key)}:${text}}`, { [key]: value }]),
    ),
  }));

  test('gives every unsafe integer as its digits, and changes nothing else', () => {
    fc.assert(
      fc.property(json, fc.nat(16), ([text, value], indent) => {
        expect(JSON.stringify(readJson(' '.repeat(indent) + text))).toBe(JSON.stringify(value));
      }),
      { ...seeded, numRuns: 3_000 },
    );
  });

  test('finds one at any depth', () => {
    let value = readJson(`${'['.repeat(100_000)}12345678901234567891${']'.repeat(100_000)}`);
    while (Array.isArray(value)) [value] = value;
    expect(value).toBe('12345678901234567891');
  });

  test.each(['{12345678901234567891:1}', '[012345678901234567891]', ' '])(
    '%j is still not JSON',
    (text) => expect(() => readJson(text)).toThrow(unreadable(/not JSON/)),
  );

  test('is undefined for an empty body, however that is sent', () => {
    for (const encode of charsets) {
      for (const pack of packings)
        expect(readBody({ ...encode(''), ...pack(encode('').body) }, 'json')).toBeUndefined();
    }
    expect(readBody({ body: Buffer.alloc(0), isGzipped: true }, 'json')).toBeUndefined();
  });
});

describe('on its way to the handler', () => {
  const outcomeOf = (options, received) =>
    new Processor(
      'test',
      { logger: memoryLogger().logger, handler: (body) => body, ...options },
      systemRuntime,
    ).process(received);

  test('JSON is read without building the message', async () => {
    const view = jest.fn();
    expect(await outcomeOf({}, receivedOf('[1]', { view }))).toMatchObject({ result: [1] });
    expect(view).not.toHaveBeenCalled();
  });

  test("'bytes' are not unpacked", async () => {
    const packed = gzipSync('{}');
    const { result } = await outcomeOf({ body: 'bytes' }, receivedOf(packed, { isGzipped: true }));
    expect(result).toEqual(packed);
  });

  test("a body function's result is awaited, and then checked by the schema", async () => {
    const received = () => receivedOf('', { view: () => ({ body: Buffer.from([7]) }) });
    const body = async (bytes) => bytes[0];
    expect(await outcomeOf({ body, schema: z.number() }, received())).toMatchObject({ result: 7 });
    expect(await outcomeOf({ body, schema: z.string() }, received())).toMatchObject({
      reason: 'UnreadableBody',
    });
  });
});
