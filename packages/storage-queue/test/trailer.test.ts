import {
  decodeText,
  encodeText,
  readContent,
  splitTrailer,
  withTrailerAfterBody,
  withTrailerAfterText,
} from '@holdfast/storage-queue';
import { fc } from '@holdfast/test-support';

import stored from './fixtures/trailer-format-1.json';

const seeded = { seed: 14 };
const { trailer } = stored;
const time = fc.integer({ min: 0, max: 2 ** 42 });
const plain = (value) => JSON.parse(JSON.stringify(value));
const trailers = fc
  .record({
    source: fc.string(),
    messageId: fc.string({ unit: 'grapheme' }),
    enqueuedAt: time,
    history: fc.record({ attempt: fc.integer({ min: 1 }), firstFailedAt: time, later: time }),
    later: fc.string(),
  })
  .map(plain);
const whiteSpace = fc.string({ unit: fc.constantFrom(' ', '\t'), maxLength: 200, size: 'max' });
const endingInWhiteSpace = fc
  .tuple(fc.uint8Array({ minLength: 1 }), whiteSpace)
  .map(([bytes, ending]) => Buffer.concat([bytes, Buffer.from(ending)]));

test('format 1 is read and written as it was stored', () => {
  const body = Buffer.from(stored.body);
  const text = body.toString('base64');
  for (const written of [stored.afterText, stored.afterBody])
    expect(readContent(written, 'base64')).toEqual({ text, body, trailer });
  expect(withTrailerAfterText(text, trailer)).toBe(stored.afterText);
  expect(withTrailerAfterBody(body, 'base64', trailer)).toBe(stored.afterBody);
});

test('any bytes and any trailer come back as they were, with fields of a later release', () => {
  fc.assert(
    fc.property(endingInWhiteSpace, trailers, (body, given) => {
      const text = encodeText(body, 'base64');
      const afterText = withTrailerAfterText(text, given);
      for (const written of [afterText, withTrailerAfterBody(body, 'base64', given)])
        expect(readContent(written, 'base64')).toEqual({ text, body, trailer: given });
      expect(decodeText(afterText, 'base64')).toEqual(body);
    }),
    seeded,
  );
});

test('plain JSON keeps its own white space, and parses with the trailer on', () => {
  fc.assert(
    fc.property(fc.json(), whiteSpace, (json, ending) => {
      const written = withTrailerAfterText(json + ending, trailer);
      expect(readContent(written, 'none')).toMatchObject({ text: json + ending, trailer });
      expect(JSON.parse(written)).toEqual(JSON.parse(json));
    }),
    seeded,
  );
});

test("a sender's white space is never taken for a trailer", () => {
  fc.assert(
    fc.property(endingInWhiteSpace, (body) => void expect(splitTrailer(body)).toEqual({ body })),
    { ...seeded, examples: [[Buffer.alloc(5_000, ' ')], [Buffer.alloc(5_000, '\t')]] },
  );
});

test('a trailer with any bit changed is no trailer', () => {
  const written = Buffer.from(withTrailerAfterText('x', trailer));
  fc.assert(
    fc.property(fc.integer({ min: 1, max: written.length - 1 }), (index) => {
      const damaged = Buffer.from(written);
      damaged[index] = written[index] === 0x20 ? 0x09 : 0x20;
      expect(splitTrailer(damaged).trailer).toBeUndefined();
    }),
    seeded,
  );
});

test.each([
  { holdfastFormat: 2 },
  { history: null },
  { history: { attempt: 0 } },
  { history: { attempt: 1, firstFailedAt: 'soon' } },
  { messageId: 7 },
])('a trailer with %j is taken off, and counts as none', (change) => {
  const written = withTrailerAfterText('x', { ...trailer, ...change });
  expect(readContent(written, 'none')).toEqual({ text: 'x', body: Buffer.from('x') });
});

test.each([
  ['is too long', 'x'.repeat(65_000)],
  ['is blank', ' '],
  ['has a carriage return', 'a\r\nb'],
])('text that %s takes no trailer', (_case, text) => {
  expect(withTrailerAfterText(text, trailer)).toBeUndefined();
  expect(withTrailerAfterBody(Buffer.from(text), 'none', trailer)).toBeUndefined();
});
