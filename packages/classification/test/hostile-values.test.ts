import {
  annotate,
  breakerNotes,
  classify,
  createClassifier,
  isResponse,
  verdictOf,
} from '@holdfast/classification';
import { fc } from '@holdfast/test-support';
import * as expected from './support/verdicts';
import { errorWith } from './support/verdicts';

// Rules that give no valid kind are warned of.
const warn = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
afterEach(() => warn.mockClear());

const KINDS = /^(transient|throttled|permanent|misconfigured|blocked|cancelled|unknown)$/;
const NAMES = `name code message status statusCode response headers metadata details cause errors
  originalError detail $metadata $retryable $response substatus severity number errorLabels get ok
  body data error type stack sqlState errno responseCode command retryAfter input
  kind retryAfterMs openedAt isBrokenCircuitError isTransientError isOutcomeUnknownError`.split(
  /\s+/,
);
const TELLING = [
  true,
  14,
  400,
  403,
  412,
  429,
  503,
  'ECONNRESET',
  'TypeError',
  'AbortError',
  'ServiceBusError',
  'GeneralError',
  'MongoError',
  'EREQUEST',
];

function explode() {
  throw new Error('hostile');
}

function revoked(target) {
  const { proxy, revoke } = Proxy.revocable(target, {});
  revoke();
  return proxy;
}

const traps = new Proxy({}, { get: () => explode });
const endless = () =>
  new Proxy(
    {},
    { get: (_target, name) => (name === 'errors' ? [endless(), endless()] : endless()) },
  );

// Recipes, not values: fast-check looks inside what it generates.
const MAKERS = {
  throwing: () => new Proxy({}, traps),
  throwingList: () => new Proxy([], traps),
  revoked: () => revoked([]),
  function: () => explode,
  symbol: () => Symbol('s'),
  sparse: () => new Array(2 ** 32 - 1),
  longText: () => 'connect E'.repeat(10_000),
};

const { recipe } = fc.letrec((tie) => ({
  recipe: fc.oneof(
    { maxDepth: 4 },
    fc.record({
      value: fc.oneof(
        fc.constantFrom(...TELLING),
        fc.anything({ maxDepth: 1, withBigInt: true, withNullPrototype: true }),
      ),
    }),
    fc.record({ make: fc.constantFrom(...Object.keys(MAKERS), 'cycle') }),
    fc.record({ list: fc.array(tie('recipe'), { maxLength: 3 }) }),
    { weight: 4, arbitrary: tie('object') },
  ),
  object: fc.record({
    fields: fc.dictionary(fc.constantFrom(...NAMES), tie('recipe'), { maxKeys: 6 }),
    throwsOn: fc.constantFrom(...NAMES),
  }),
}));

function build({ value, make, list, fields, throwsOn }, parent) {
  if (make) return make === 'cycle' ? parent : MAKERS[make]();
  if (list) return list.map((item) => build(item, parent));
  if (!fields) return value;
  const object = {};
  for (const [name, inner] of Object.entries(fields)) object[name] = build(inner, object);
  return Object.defineProperty(object, throwsOn, { get: explode });
}

function expectSound({ kind, reason, mayHaveSucceeded, retryAfterMs = 0 }) {
  expect(kind).toMatch(KINDS);
  expect(reason.length).toBeLessThanOrEqual(100);
  expect(typeof mayHaveSucceeded).toBe('boolean');
  expect(Number.isFinite(retryAfterMs) && retryAfterMs >= 0).toBe(true);
}

test('any thrown value gets a sound verdict', () => {
  const own = createClassifier({ rules: [(error) => error.cause.code === 429 && 'throttled'] });
  const property = fc.property(recipe, (plan) => {
    const error = build(plan, undefined);
    expectSound(classify(error));
    expectSound(own(error));
    expectSound(verdictOf(() => error, error, false));
    expect(breakerNotes(error).circuit?.openedAt ?? 0).toBeGreaterThanOrEqual(0);
    expect(typeof isResponse(error)).toBe('boolean');
    annotate(error, { mayHaveSucceeded: true });
    expect(classify(error).mayHaveSucceeded).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 1_000 });
});

test('a getter that throws does not hide the other fields', () => {
  const error = Object.defineProperty(errorWith({ code: 'ECONNREFUSED' }), 'response', {
    get: explode,
  });
  expect(classify(error)).toMatchObject(expected.NOT_SENT);
});

test('errors that take their names from data do not crowd out a library met later', () => {
  for (let order = 0; order < 1_000; order++) classify(errorWith({ name: `Order${order}` }));
  expect(classify({ name: 'MongoLateError', code: 11000 })).toMatchObject(expected.INVALID);
});

test('an error that is its own cause', () => {
  const error = errorWith({ code: 'ECONNREFUSED' });
  Object.assign(error, { cause: error, errors: [error, error] });
  expect(classify(error)).toMatchObject(expected.NOT_SENT);
});

test('an endless tree of causes', () => {
  expect(classify(endless())).toMatchObject(expected.UNKNOWN);
  expect(breakerNotes(endless()).circuit?.openedAt).toBeUndefined();
});

test('a huge aggregate is read in part, and its unread part is not presumed permanent', () => {
  let reads = 0;
  const members = new Proxy(new Array(1_000_000).fill({ status: 400 }), {
    get(target, key) {
      reads += 1;
      return target[key];
    },
  });
  expect(classify({ errors: members })).toMatchObject(expected.UNKNOWN);
  expect(reads).toBeLessThan(5_000);
});
