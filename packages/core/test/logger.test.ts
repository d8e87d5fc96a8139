import { runInNewContext } from 'node:vm';

import { log, loggable, toLogger } from '@holdfast/core';
import { captureStandardOutput, fc } from '@holdfast/test-support';
import { pino } from 'pino';

const output = captureStandardOutput();

const requestError = () =>
  Object.assign(new Error('Request failed'), {
    status: 503,
    config: { headers: { 'x-partner': 's3cr3t' } },
    options: { other: 's3cr3t' },
  });

const WAYS_TO_LOG = [
  ['alone', (logger, err) => logger.error(err)],
  ['as err', (logger, err) => logger.error({ err }, 'failed')],
  ['under any name', (logger, err) => logger.error({ failures: [{ why: err }] })],
  ['in a format string', (logger, err) => logger.error('failed: %o', err)],
  ['as a binding', (logger, err) => logger.child({}).child({ err }).error('failed')],
  ['as a cause', (logger, cause) => logger.error(new Error('outer', { cause }))],
];

describe('the default logger', () => {
  it('writes one JSON line with the fields', () => {
    log(undefined, 'warn', { entity: 'orders', at: new Date(0) }, 'two\nlines');
    expect(output.lines()).toEqual([
      expect.objectContaining({
        level: 40,
        name: 'holdfast',
        entity: 'orders',
        at: '1970-01-01T00:00:00.000Z',
        msg: 'two\nlines',
      }),
    ]);
  });

  it.each(WAYS_TO_LOG)('describes an error that is logged %s', (_, write) => {
    write(toLogger(undefined).child({ messageId: 'm-1' }), requestError());
    expect(output.lines()).toMatchObject([{ messageId: 'm-1' }]);
    expect(output.text()).toContain('Request failed');
    expect(output.text()).not.toContain('s3cr3t');
  });

  it("masks the error's text where it becomes the line's message", () => {
    toLogger(undefined).error(new TypeError('password=s3cr3t'));
    expect(output.lines()).toMatchObject([{ msg: 'password=***', err: { type: 'TypeError' } }]);
  });
});

describe("a user's logger", () => {
  let lines;
  const own = (options = {}) => pino(options, { write: (line) => lines.push(JSON.parse(line)) });
  beforeEach(() => (lines = []));

  it.each(WAYS_TO_LOG)('is given no secret of an error that is logged %s', (_, write) => {
    write(toLogger(own()).child({ messageId: 'm-1' }), requestError());
    expect(lines).toMatchObject([{ messageId: 'm-1' }]);
    expect(JSON.stringify(lines)).toContain('Request failed');
    expect(JSON.stringify(lines)).not.toContain('s3cr3t');
  });

  it('still gets an error, of the same type', () => {
    const err = (error) => ({ ...pino.stdSerializers.err(error), isError: error instanceof Error });
    toLogger(own({ serializers: { err } })).error(new TypeError('password=s3cr3t'));
    expect(lines).toMatchObject([
      { msg: 'password=***', err: { type: 'TypeError', isError: true } },
    ]);
  });

  it('keeps its own levels and settings', () => {
    const logger = toLogger(own({ customLevels: { audit: 35 } })).child({});
    logger.level = 'audit';
    logger.info('dropped');
    logger.audit({ password: 's3cr3t', user: 'a' }, 'kept');
    expect(lines).toMatchObject([{ password: '***', user: 'a', msg: 'kept' }]);
  });

  it('may be frozen', () => {
    const info = jest.fn();
    toLogger(Object.freeze({ info, child() {} })).info({ token: 's3cr3t' });
    expect(info).toHaveBeenCalledWith({ token: '***' });
  });
});

describe('loggable', () => {
  it('hides tokens, keys and the secret in a connection string, and no ids', () => {
    const secrets = { accessToken: 't', client_secret: 's', password: 'p', 'x-api-key': 'k' };
    const ids = { key: 'a', idempotencyKey: 'b', partitionKey: 'c' };
    const connectionString = 'AccountName=shop;AccountKey=c2VjcmV0';

    expect(loggable({ ...secrets, ...ids, connectionString })).toEqual({
      ...Object.fromEntries(Object.keys(secrets).map((name) => [name, '***'])),
      ...ids,
      connectionString: 'AccountName=shop;AccountKey=***',
    });
  });

  it('hides headers and credentials, and leaves the original alone', () => {
    const request = { url: '/q?sig=s3cr3t', headers: { a: 'b' }, auth: { user: 'u' }, tries: 2 };
    expect(loggable({ request })).toEqual({
      request: { url: '/q?sig=***', headers: '***', auth: '***', tries: 2 },
    });
    expect(request.headers).toEqual({ a: 'b' });
  });

  it('knows an error from another realm', () => {
    const error = runInNewContext('Object.assign(new RangeError("far"), { extra: 1 })');
    expect(loggable(error)).toEqual({ type: 'RangeError', message: 'far', stack: error.stack });
  });

  it('cuts cycles, but not an object that merely appears twice', () => {
    const shared = { n: 1 };
    const value = { a: shared, b: shared };
    value.self = value;
    expect(loggable(value)).toEqual({ a: { n: 1 }, b: { n: 1 }, self: '[Circular]' });
  });

  it('does not throw into the code that logs', () => {
    const value = {
      get broken() {
        throw new Error('no');
      },
    };
    expect(loggable(value)).toEqual({ unreadable: expect.any(String) });
  });

  it('changes nothing in ordinary data', () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 5 }), (value) => {
        expect(JSON.stringify(loggable(value))).toBe(JSON.stringify(value));
      }),
      { seed: 15, numRuns: 300 },
    );
  });
});

it("warns of a user's logger that throws, and goes on", () => {
  const warning = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const error = () => {
    throw new Error('disk full');
  };
  log({ error }, 'error', {}, 'line');
  expect(warning).toHaveBeenCalledWith(expect.stringContaining('disk full'), 'HoldfastWarning');
  warning.mockRestore();
});
