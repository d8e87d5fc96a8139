import { inspect } from 'node:util';
import { classify, ensureOk, HttpError, isResponse } from '@holdfast/classification';
import { fc, startHttpServer } from '@holdfast/test-support';
import { load } from './support/load';
import * as expected from './support/verdicts';
import { failureOf } from './support/verdicts';

const respond = (status, headers = {}) => new Response(null, { status, headers });

describe('statuses', () => {
  test.each([
    [[400, 402, 404, 405, 409, 410, 413], expected.REJECTED],
    [[412], expected.LOST_RACE],
    [[422], expected.INVALID],
    [[401, 403, 407, 501], expected.MISCONFIGURED],
    [[408, 500, 502, 503, 504, 507, 524], expected.CUT_SHORT],
    [[423, 425], expected.NOT_SENT],
    [[429, 529], expected.THROTTLED],
  ])('%j', (statuses, verdict) => {
    for (const status of statuses) {
      const whole = { ...verdict, reason: `HTTP ${status}` };
      expect(classify(respond(status))).toEqual(whole);
      expect(classify(new HttpError(respond(status)))).toEqual(whole);
    }
  });

  test.each([400, 403, 409, 413])('%d is throttling when it asks for a wait', (status) => {
    const verdict = classify(respond(status, { 'retry-after': '2' }));
    expect(verdict).toMatchObject({ ...expected.THROTTLED, retryAfterMs: 2_000 });
  });
});

describe('ensureOk', () => {
  test.each([200, 204, 304])('passes a %d on', (status) => {
    const response = respond(status);
    expect(ensureOk(response)).toBe(response);
  });

  test.each([Promise.resolve(respond(404)), { statusCode: 404 }, undefined])(
    'refuses %p, which has no status to check',
    (value) => {
      expect(() => ensureOk(value)).toThrow('ensureOk: its argument must be a fetch Response');
    },
  );

  test('throws an error that can be read, and logged without a secret', async () => {
    const server = await startHttpServer((_request, response) =>
      response.writeHead(503, { 'retry-after': '3', 'set-cookie': 'id=s3cret' }).end('back soon'),
    );
    const error = await failureOf(() => fetch(`${server.url}/s3cret?a=s3cret`).then(ensureOk));
    const body = await error.response.text();
    await server.close();

    expect(body).toBe('back soon');
    expect(error).toBeInstanceOf(HttpError);
    expect(error).toMatchObject({ name: 'HttpError', status: 503, retryAfterMs: 3_000 });
    expect(error.message).toBe(`${server.url} answered with HTTP status 503.`);
    const logged = [error, load('pino').stdSerializers.err(error)];
    expect(inspect(logged, { depth: 9 }) + JSON.stringify(logged)).not.toContain('s3cret');
  });

  test("leaves a URL's credentials out of the message", () => {
    const response = { status: 500, url: 'https://app:s3cret@a.test/', headers: new Headers() };
    expect(new HttpError(response).message).toBe('https://a.test answered with HTTP status 500.');
  });
});

test('isResponse knows responses of any make, and nothing that only resembles one', () => {
  expect([respond(200), new (load('undici').Response)()].map(isResponse)).toEqual([true, true]);
  const others = [null, 1, { ok: false, status: 503 }, { status: 503, headers: new Headers() }];
  expect(others.filter(isResponse)).toEqual([]);
});

describe('rate-limit headers', () => {
  const date = 'Sat, 02 Jan 2027 10:00:00 GMT';
  const inAMinute = Date.parse(date) + 60_000;
  const spent = (reset) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(reset) });

  test.each([
    spent(60),
    spent(inAMinute / 1_000),
    spent(inAMinute),
    spent(new Date(inAMinute).toISOString()),
    spent('1m0s'),
    { 'X-Rate-Limit-Remaining': '0', 'X-Rate-Limit-Reset': '60' },
    { ratelimit: 'limit=10, remaining=0, reset=60' },
    { ratelimit: '"daily";r=7;t=900, "burst";r=0;t=60' },
    { ...spent(900), 'retry-after': '60' },
    {
      ...spent(5),
      'x-ratelimit-remaining-tokens': '0',
      'x-ratelimit-reset-tokens': '59s1000ms',
      'x-ratelimit-remaining-images': '3',
      'x-ratelimit-reset-images': '2h',
    },
  ])('%j asks for a minute', (limits) => {
    const headers = { date, ...limits };
    const verdict = { ...expected.THROTTLED, retryAfterMs: 60_000 };
    expect(classify(respond(403, headers))).toMatchObject(verdict);
    expect(classify({ status: 429, headers })).toMatchObject(verdict);
  });

  test.each([
    [403, { ...spent(60), 'x-ratelimit-remaining': '10' }, expected.MISCONFIGURED],
    [429, { ratelimit: 'limit=10, remaining=10, reset=60' }, expected.THROTTLED],
    [429, spent('soon'), expected.THROTTLED],
    [404, spent(60), expected.REJECTED],
    [503, spent(60), expected.CUT_SHORT],
  ])('a %d with %j asks for no wait', (status, headers, verdict) => {
    expect(classify(respond(status, headers))).toEqual({ ...verdict, reason: `HTTP ${status}` });
  });
});

describe('Retry-After', () => {
  const waitFor = (headers) => classify({ status: 429, headers }).retryAfterMs;
  const date = 'Sun, 06 Nov 1994 08:49:07 GMT';

  test.each([
    [{ 'retry-after': '0' }, 0],
    [{ 'Retry-After': ' 1.5 ' }, 1_500],
    [{ 'retry-after': 2 }, 2_000],
    [{ 'retry-after': ['2', '3'] }, 2_000],
    [{ 'retry-after': '2, 2' }, 2_000],
    [{ 'retry-after': '9'.repeat(400) }, Number.MAX_SAFE_INTEGER],
    [{ 'retry-after': '1', 'retry-after-ms': '250' }, 250],
    [{ 'retry-after': '1', 'x-ms-retry-after-ms': 'soon' }, 1_000],
    [{ date, 'retry-after': 'Sun, 06 Nov 1994 08:49:37 GMT' }, 30_000],
    [{ date, 'retry-after': 'Sunday, 06-Nov-94 08:49:37 GMT' }, 30_000],
    [{ date, 'retry-after': 'Sun Nov  6 08:49:37 1994' }, 30_000],
    [{ 'retry-after': date }, 0],
  ])('%j', (headers, delayMs) => expect(waitFor(headers)).toBe(delayMs));

  test.each(['', '-1', 'soon', 'soon 5', '1e3', '0x10', 'Sun, 99 Nov 1994 08:49:37 GMT'])(
    '%p asks for nothing',
    (value) => expect(waitFor({ 'retry-after': value })).toBeUndefined(),
  );

  test("a date is measured from our clock when the server's is not given", () => {
    const now = jest.spyOn(Date, 'now').mockReturnValue(Date.parse(date) - 4_000);
    expect(waitFor({ 'retry-after': date })).toBe(4_000);
    now.mockRestore();
  });

  test('seconds and a date give the same wait', () => {
    const property = fc.property(fc.nat(2 ** 31), fc.nat(10 ** 7), (now, seconds) => {
      const at = (time) => new Date(time * 1_000).toUTCString();
      const dated = new Headers({ date: at(now), 'retry-after': at(now + seconds) });
      expect(waitFor(dated)).toBe(seconds * 1_000);
      expect(waitFor({ 'retry-after': String(seconds) })).toBe(seconds * 1_000);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('any text gives a whole, non-negative wait or none', () => {
    const pieces = fc.constantFrom(
      '1',
      '99',
      '.',
      '-',
      ',',
      ' ',
      'e',
      'Sun',
      'Nov',
      '08:49:37',
      'GMT',
    );
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces }));
    const property = fc.property(text, text, (value, date) => {
      const delayMs = waitFor({ 'retry-after': value, date });
      return delayMs === undefined || (Number.isSafeInteger(delayMs) && delayMs >= 0);
    });
    fc.assert(property, { seed: 2, numRuns: 2_000 });
  });
});
