import { runInNewContext } from 'node:vm';
import {
  annotate,
  breakerNotes,
  classify,
  createClassifier,
  OutcomeUnknownError,
  PermanentError,
  TransientError,
  verdictOf,
} from '@holdfast/classification';
import { load } from './support/load';
import * as expected from './support/verdicts';
import { errorWith, verdictOn } from './support/verdicts';

// Rules that give no valid kind are warned of.
const warn = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
afterEach(() => warn.mockClear());

const cockatiel = load('cockatiel');

const refused = () => errorWith({ code: 'ECONNREFUSED' });
const reset = () => errorWith({ code: 'ECONNRESET' });
const status = (status, fields = {}) => errorWith({ status, ...fields });
const wrapped = (cause) => new Error('could not charge', { cause });
const circuitOpen = (fields = {}) => errorWith({ isBrokenCircuitError: true, ...fields });

describe('classify', () => {
  test.each([undefined, null, 'failed', 503, Symbol('failed'), {}, new Error('failed')])(
    'knows nothing of %p',
    (value) => expect(classify(value)).toMatchObject(expected.UNKNOWN),
  );

  test.each(['undefined.id', 'missing', 'new Array(-1)'])(
    '`%s` is a bug, in any realm',
    async (code) => {
      const verdict = await verdictOn(() => runInNewContext(code));
      expect(verdict).toMatchObject(expected.FATAL);
    },
  );

  test.each([
    ['zod', () => load('zod').string().parse(1)],
    ['zod/mini', () => load('zod/mini').string().parse(1)],
    ['zod 3', () => load('zod/v3').string().parse(1)],
    ['valibot', () => load('valibot').parse(load('valibot').string(), 1)],
  ])('data that %s rejects is permanent', async (_name, parse) => {
    expect(await verdictOn(parse)).toMatchObject(expected.FATAL);
  });

  test.each([
    ['connect ETIMEDOUT 10.0.0.1:443', 'ETIMEDOUT', expected.NOT_SENT],
    ['read ETIMEDOUT', 'ETIMEDOUT', expected.CUT_SHORT],
    ['connect EHOSTUNREACH 10.0.0.1:443', 'EHOSTUNREACH', expected.NOT_SENT],
    ['getaddrinfo ENOTFOUND payments', 'ENOTFOUND', expected.NOT_SENT],
    ['certificate has expired', 'CERT_HAS_EXPIRED', expected.MISCONFIGURED],
  ])('%s', (message, code, verdict) => {
    expect(classify(errorWith({ code }, message))).toEqual({ ...verdict, reason: code });
  });

  test.each([4, 14, 450, 11000])(
    'a numeric code of %d means nothing without its family',
    (code) => {
      expect(classify(errorWith({ code }))).toMatchObject(expected.UNKNOWN);
    },
  );

  test.each([
    { httpStatus: 429 },
    { status_code: 429 },
    { status: '429' },
    { responseStatusCode: 429 },
    { output: { statusCode: 429 } },
    { httpResponse: { status: 429 } },
    { code: 429, response: {} },
  ])('finds the status in %j', (fields) => {
    expect(classify(errorWith(fields))).toEqual({ ...expected.THROTTLED, reason: 'HTTP 429' });
  });

  test('a 400 that a client made up for a broken connection', () => {
    expect(classify(errorWith({ status: 400 }, 'ECONNRESET'))).toMatchObject(expected.CUT_SHORT);
  });

  test("node-redis's replies are told by their class", () => {
    class SimpleError extends Error {}
    expect(classify(new SimpleError('LOADING the data'))).toMatchObject(expected.NOT_SENT);
    expect(classify(new Error('LOADING the data'))).toMatchObject(expected.UNKNOWN);
  });

  test.each([{ retryAfter: 7 }, { retryAfter: '7' }, { retryAfter: 7_000, timeToReset: 7_000 }])(
    '%j asks for seven seconds',
    (fields) => expect(classify(status(429, fields)).retryAfterMs).toBe(7_000),
  );

  test('names an error that it does not know', () => {
    expect(classify(errorWith({ name: 'LedgerError' })).reason).toBe('LedgerError');
  });

  test('a verdict can be changed without harm to the next', () => {
    classify(undefined).kind = 'permanent';
    expect(classify(undefined).kind).toBe('unknown');
  });
});

describe('what is only presumed permanent', () => {
  test.each([
    status(400),
    status(404),
    new TypeError('x'),
    new ReferenceError('x'),
    wrapped(new RangeError('x')),
    errorWith({ severity: 'ERROR', code: '42601' }),
    new AggregateError([status(422), status(404)]),
  ])('an outage or a bad deployment could cause case %#', (error) => {
    expect(classify(error)).toMatchObject({ kind: 'permanent', presumed: true });
  });

  test.each([
    status(422),
    new PermanentError('x', { cause: status(404) }),
    new OutcomeUnknownError(undefined, { cause: new TypeError('x') }),
    errorWith({ name: 'ZodError' }),
    errorWith({ severity: 'ERROR', code: '23505' }),
    status(409, { name: 'RestError', code: 'EntityAlreadyExists' }),
    new AggregateError([status(404), new OutcomeUnknownError()]),
  ])('case %# is certain', (error) => {
    expect(classify(error).kind).toBe('permanent');
    expect(classify(error)).not.toHaveProperty('presumed');
  });

  test("a user's word is certain, and a verdict that is passed through stays presumed", () => {
    const error = status(404);
    const presumedBy = (own) => verdictOf(own, error, false).presumed;
    expect(presumedBy(createClassifier({ rules: [() => 'permanent'] }))).toBeUndefined();
    expect(presumedBy(() => ({ kind: 'permanent' }))).toBeUndefined();
    expect(presumedBy((failure) => ({ ...classify(failure), kind: 'transient' }))).toBeUndefined();
    expect(presumedBy((failure) => classify(failure))).toBe(true);
    expect(presumedBy(createClassifier({ rules: [] }))).toBe(true);
  });
});

describe('causes', () => {
  test.each([
    ['a plain wrapper', wrapped(wrapped(refused())), expected.NOT_SENT],
    ['a wrapped bug', wrapped(new TypeError('x')), expected.FATAL],
    ['a TypeError from the network', new TypeError('x', { cause: reset() }), expected.CUT_SHORT],
    ['a TypeError from elsewhere', new TypeError('x', { cause: new Error('y') }), expected.FATAL],
    [
      'fetch, for no known reason',
      new TypeError('fetch failed', { cause: {} }),
      expected.CUT_SHORT,
    ],
    ['a known error with a cause', status(502, { cause: refused() }), expected.CUT_SHORT],
    ['a known error around a refusal', status(500, { cause: circuitOpen() }), expected.BLOCKED],
    ['a field of any name', errorWith({ driverError: refused() }), expected.NOT_SENT],
    ["another try's failure", errorWith({ previousError: refused() }), expected.UNKNOWN],
    ['a field that is no error', errorWith({ order: { status: 404 } }), expected.UNKNOWN],
    ['a telling name', errorWith({ name: 'RateLimitError', cause: reset() }), expected.CUT_SHORT],
    ['detail', errorWith({ detail: refused() }), expected.NOT_SENT],
    [
      "an abort, whose reason is another call's failure",
      errorWith({ name: 'AbortError', cause: circuitOpen() }),
      expected.CANCELLED,
    ],
  ])('%s', (_name, error, verdict) => expect(classify(error)).toMatchObject(verdict));

  test.each([
    ['all refused', [refused(), refused()], expected.NOT_SENT],
    ['one may have gone through', [refused(), reset(), refused()], expected.CUT_SHORT],
    ['all permanent', [status(400), status(404)], expected.INVALID],
    ['permanent and transient', [new PermanentError('x'), status(503)], expected.CUT_SHORT],
    ['permanent and misconfigured', [status(400), status(401)], expected.MISCONFIGURED],
    ['permanent and blocked', [status(400), circuitOpen()], expected.BLOCKED],
    ['permanent and unknown', [status(400), 'failed'], expected.UNKNOWN],
    ['an unknown outcome', [status(429), new OutcomeUnknownError()], expected.FATAL],
    ['none', [], expected.UNKNOWN],
    [
      'several waits',
      [status(429, { retryAfterMs: 5 }), status(503, { retryAfterMs: 9 })],
      { ...expected.THROTTLED, retryAfterMs: 9 },
    ],
  ])('an aggregate of %s, in either order', (_name, errors, verdict) => {
    expect(classify(new AggregateError(errors))).toMatchObject(verdict);
    expect(classify(new AggregateError(errors.toReversed()))).toMatchObject(verdict);
  });

  test('are followed to 16 levels and no further', () => {
    const buried = (levels) => (levels === 0 ? refused() : wrapped(buried(levels - 1)));
    expect(classify(buried(16))).toMatchObject(expected.NOT_SENT);
    expect(classify(buried(17))).toMatchObject(expected.UNKNOWN);
  });

  test("an aggregate's members outrank the code that it copied from the first", () => {
    const error = Object.assign(new AggregateError([refused(), reset()]), { code: 'ECONNREFUSED' });
    expect(classify(error)).toMatchObject(expected.CUT_SHORT);
  });
});

describe('errors that say it outright', () => {
  class CardDeclined extends PermanentError {
    name = 'CardDeclined';
  }
  const outcomeUnknown = new OutcomeUnknownError(undefined, { cause: status(503) });

  test.each([
    [new TransientError('x'), expected.CUT_SHORT],
    [new TransientError('x', { retryAfterMs: 5 }), { kind: 'transient', retryAfterMs: 5 }],
    [new TransientError('x', { mayHaveSucceeded: false }), expected.NOT_SENT],
    [new TransientError('x', { cause: status(404) }), expected.NOT_SENT],
    [new TransientError('x', { cause: status(429, { retryAfterMs: 7 }) }), { retryAfterMs: 7 }],
    [new TransientError('x', { cause: new PermanentError('y') }), { kind: 'transient' }],
    [new PermanentError('x', { cause: reset() }), { ...expected.FATAL, reason: 'PermanentError' }],
    [status(500, { cause: new CardDeclined('x') }), { kind: 'permanent' }],
  ])('case %#', (error, verdict) => expect(classify(error)).toMatchObject(verdict));

  test.each([NaN, -1, Infinity, '5'])('a wait of %p is left out', (retryAfterMs) => {
    expect(classify(new TransientError('x', { retryAfterMs }))).not.toHaveProperty('retryAfterMs');
  });

  test.each([
    outcomeUnknown,
    wrapped(outcomeUnknown),
    status(503, { cause: outcomeUnknown }),
    new TransientError('x', { cause: outcomeUnknown }),
  ])('no wrapper hides an unknown outcome: %#', (error) => {
    expect(classify(error)).toEqual({ ...expected.FATAL, reason: 'OutcomeUnknown' });
  });
});

describe("policies' errors", () => {
  test.each([
    [new cockatiel.BrokenCircuitError(), { ...expected.BLOCKED, reason: 'CircuitOpen' }],
    [new cockatiel.IsolatedCircuitError(), { ...expected.BLOCKED, reason: 'CircuitIsolated' }],
    [new cockatiel.BulkheadRejectedError(1, 1), { ...expected.BLOCKED, reason: 'BulkheadFull' }],
    [new cockatiel.TaskCancelledError(), expected.CANCELLED],
    [errorWith({ name: 'TimeoutError', isTaskCancelledError: true }), expected.CUT_SHORT],
  ])('case %#', (error, verdict) => expect(classify(error)).toMatchObject(verdict));

  test('a refusal takes nothing from the failure that opened the circuit', () => {
    const cause = status(500, { retryAfterMs: 99 });
    annotate(cause, { mayHaveSucceeded: true });
    expect(classify(circuitOpen({ cause }))).toEqual({
      ...expected.BLOCKED,
      reason: 'CircuitOpen',
    });
    expect(classify(circuitOpen({ cause, retryAfterMs: 5 })).retryAfterMs).toBe(5);
  });
});

describe('notes', () => {
  test('add up beside a frozen error, and show through a wrapper', () => {
    const error = Object.freeze(refused());
    annotate(error, { mayHaveSucceeded: true });
    annotate(error, { circuit: { name: 'api', openedAt: 0 } });
    expect(classify(wrapped(error))).toMatchObject(expected.CUT_SHORT);
    expect(breakerNotes(wrapped(error)).circuit?.openedAt).toBe(0);
    expect(classify(refused())).toMatchObject(expected.NOT_SENT);
  });

  test('a primitive carries none', () => {
    annotate('failed', { circuit: { name: 'api', openedAt: 1 } });
    expect(breakerNotes('failed').circuit?.openedAt).toBeUndefined();
  });

  test.each([
    [wrapped(circuitOpen({ openedAt: 7 })), 7],
    [new AggregateError([reset(), circuitOpen({ openedAt: 7 })]), 7],
    [circuitOpen(), undefined],
    [circuitOpen({ openedAt: NaN }), undefined],
    [errorWith({ openedAt: 7 }), undefined],
  ])('the time of opening, case %#', (error, openedAt) =>
    expect(breakerNotes(error).circuit?.openedAt).toBe(openedAt),
  );
});

describe('createClassifier', () => {
  const conflictsPass = (error) => error.status === 409 && 'transient';

  test('asks the rules in order, then the built-in ones', () => {
    const own = createClassifier({
      rules: [conflictsPass, (error) => error.status && 'throttled'],
    });
    expect(own(status(409))).toEqual({ ...expected.NOT_SENT, reason: 'HTTP 409' });
    expect(own(status(400)).kind).toBe('throttled');
    expect(own(reset())).toEqual(classify(reset()));
  });

  test('a rule that knows a cause outranks a built-in rule that knows the wrapper', () => {
    const own = createClassifier({ rules: [conflictsPass] });
    expect(own(status(400, { cause: status(409) })).kind).toBe('transient');
    expect(own(new PermanentError('x', { cause: status(409) })).kind).toBe('permanent');
  });

  test('a rule may give the whole verdict, and sees primitives', () => {
    const verdict = { kind: 'throttled', reason: 'Busy', retryAfterMs: 3, mayHaveSucceeded: false };
    expect(createClassifier({ rules: [(error) => error === 'busy' && verdict] })('busy')).toEqual(
      verdict,
    );
  });

  test('skips rules that throw, reject or return rubbish', () => {
    const broken = [
      (error) => error.a.b,
      () => Promise.reject(new Error('late')),
      () => 'retry',
      () => true,
    ];
    expect(createClassifier({ rules: [...broken, conflictsPass] })(status(409)).kind).toBe(
      'transient',
    );
  });

  test('no rule overrules an unknown outcome', () => {
    const error = wrapped(new OutcomeUnknownError(undefined, { cause: status(409) }));
    const aroundIt = (link) => link === error && 'transient';
    const forIt = (link) => link instanceof OutcomeUnknownError && 'transient';
    expect(createClassifier({ rules: [conflictsPass, aroundIt] })(error).kind).toBe('permanent');
    expect(createClassifier({ rules: [forIt] })(error).kind).toBe('permanent');
  });

  test.each([
    [{}, 'rules must be a list of functions, but is undefined'],
    [{ rules: ['transient'] }, 'rules must be a list of functions, but is ["transient"]'],
    [{ rule: [] }, 'unknown option "rule"'],
  ])('refuses %j', (options, message) => expect(() => createClassifier(options)).toThrow(message));
});

describe('verdictOf', () => {
  test("anything is cancelled once the caller's signal has aborted", () => {
    expect(verdictOf(classify, refused(), true)).toMatchObject(expected.CANCELLED);
  });

  test('a cancellation that nobody asked for is a timeout', () => {
    const verdict = verdictOf(classify, new cockatiel.TaskCancelledError(), false);
    expect(verdict).toEqual({ ...expected.CUT_SHORT, reason: 'Timeout' });
  });

  test.each([
    (error) => error.a.b,
    () => undefined,
    () => ({ kind: 'fatal' }),
    async () => 'permanent',
  ])('the built-in rules stand in for a broken classifier: %#', (broken) =>
    expect(verdictOf(broken, refused(), false)).toEqual(classify(refused())),
  );

  test("fixes a classifier's verdict and applies the notes", () => {
    const error = refused();
    annotate(error, { mayHaveSucceeded: true });
    const own = () => ({
      kind: 'throttled',
      reason: 1,
      retryAfterMs: NaN,
      mayHaveSucceeded: false,
    });
    expect(verdictOf(own, error, false)).toStrictEqual({
      kind: 'throttled',
      reason: 'ECONNREFUSED',
      mayHaveSucceeded: true,
    });
  });
});

test('a misspelt kind is ignored with one warning, and a mistaken option is named in the message', () => {
  const misspelt = createClassifier({ rules: [() => 'transiant'] });
  expect([misspelt(new Error()).kind, misspelt(new Error()).kind]).toEqual(['unknown', 'unknown']);
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('Did you mean "transient"?'), 'HoldfastWarning'],
  ]);
  for (const answer of [{ knd: 'permanent' }, { kind: 'throttled', retryAfterMs: '600000' }])
    createClassifier({ rules: [() => answer] })(new Error());
  expect(warn.mock.calls.slice(1).map(([text]) => text)).toEqual([
    expect.stringContaining('unknown kind "undefined"'),
    expect.stringContaining('invalid field "retryAfterMs"'),
  ]);
  expect(new TransientError('Busy', { retryAfterMs: '600000' }).message).toMatch(
    /^Busy \(.*retryAfterMs must be a finite number/,
  );
});
