import { checkOptions, is, OptionError, systemClock } from '@holdfast/core';
import { fc } from '@holdfast/test-support';

const rules = { name: is.required(is.text), tries: is.integer(1, 10) };
const check = (options) => () => checkOptions('retry', options, rules);

describe('checkOptions', () => {
  it('accepts good options, and takes undefined for left out', () => {
    expect(check({ name: 'a', tries: 10 })).not.toThrow();
    expect(check({ name: 'a', tries: undefined })).not.toThrow();
  });

  it.each([
    [{}, 'retry: name must be a non-empty string, but is undefined.'],
    [{ name: 'a', tries: 0 }, 'retry: tries must be a whole number from 1 to 10, but is 0.'],
    [{ name: 'a', tries: '3' }, 'retry: tries must be a whole number from 1 to 10, but is "3".'],
    [{ name: 'a', tries: null }, 'retry: tries must be a whole number from 1 to 10, but is null.'],
    [
      { name: 'a', trys: 3 },
      'retry: unknown option "trys" (set to 3). The options are name, tries.',
    ],
    [{ name: 'a', toString: 1 }, 'unknown option "toString"'],
    [undefined, 'retry: options must be an object, but is undefined. The options are name, tries.'],
    [{ name: Promise.resolve('a') }, 'but is an instance of Promise.'],
    [{ name: Object.create(null) }, 'but is an object.'],
    [
      new (class Policy {
        clock = {};
      })(),
      '"clock" (set to an object), in an instance of Policy.',
    ],
    [[1, [2]], 'retry: options must be an object, but is [1, […]].'],
  ])('refuses %j, naming the option, the rule and the value', (options, message) => {
    expect(check(options)).toThrow(OptionError);
    expect(check(options)).toThrow(message);
  });

  it.each([
    ['a connection string', 'Endpoint=sb://a/;SharedAccessKey=s3cr3t'],
    ["a webhook's URL", 'https://hooks.example/in/s3cr3t'],
    ['an object', { key: 's3cr3t' }],
    ['a list', [{ key: 's3cr3t' }, 'password=s3cr3t']],
    ['a function', () => 's3cr3t'],
  ])('does not print the secret in %s', (_, tries) => {
    expect(check({ name: 'a', tries })).toThrow(OptionError);
    expect(check({ name: 'a', tries })).not.toThrow('s3cr3t');
  });

  it.each(['accountKey', 'key', 'password', 'sasToken', 'clientSecret', 'credential'])(
    'does not print a bare secret given as %s, whether or not there is such an option',
    (option) => {
      const given = { [option]: 's3cr3t' };
      expect(check(given)).toThrow(`unknown option "${option}" (set to a string)`);
      expect(() => checkOptions('retry', given, { [option]: is.object })).toThrow(
        `retry: ${option} must be an object, but is a string.`,
      );
    },
  );

  it('answers any wrong value with a short OptionError', () => {
    const anything = fc.anything({ withBigInt: true, withNullPrototype: true, withDate: true });
    const value = fc.oneof(anything, fc.string({ minLength: 1_000, maxLength: 2_000 }));
    fc.assert(
      fc.property(value, (tries) => {
        fc.pre(tries !== undefined && !rules.tries.accepts(tries));
        expect(check({ name: 'a', tries })).toThrow(OptionError);
        expect(check({ name: 'a', tries })).toThrow(/^.{1,200}$/s);
      }),
      { seed: 11, numRuns: 300 },
    );
  });
});

it.each([
  ['number', is.number(0), [0, 0.5, 1e300], [-1, NaN, Infinity, '1', 1n]],
  ['integer', is.integer(1), [1, 2 ** 40], [0, 1.5, NaN, Infinity]],
  ['text', is.text, ['a'], ['', ' \n', 1]],
  ['boolean', is.boolean, [true, false], [0, 'true']],
  ['object', is.object, [{}], [null, [], () => {}]],
  ['oneOf', is.oneOf('a', 1), ['a', 1], ['1', 'b']],
  ['either', is.either(is.boolean, is.text), [true, 'a'], [1]],
  ['listOf', is.listOf(is.number(0)), [[0, 1]], [[], [-1], new Array(2), 1]],
  ['clock', is.clock, [systemClock], [{ now: Date.now }, Date]],
  ['signal', is.signal, [AbortSignal.abort()], [new AbortController()]],
])('is.%s draws its line', (_, rule, good, bad) => {
  expect(good.filter(rule.accepts)).toEqual(good);
  expect(bad.filter(rule.accepts)).toEqual([]);
});

test.each([
  ['maxAtempts', 'maxAttempts'],
  ['MaxAttempts', 'maxAttempts'],
  ['queue', 'queueName'],
  ['timeout', 'timeoutMs'],
  ['colour', undefined],
  ['q', undefined],
])('the unknown option %s is taken for %s', (given, meant) => {
  const rules = {
    maxAttempts: is.object,
    maxAgeMs: is.object,
    queueName: is.text,
    timeoutMs: is.text,
  };
  const hint = meant ? ` Did you mean "${meant}"?` : '';
  expect(() => checkOptions('retry', { [given]: 1 }, rules)).toThrow(
    `(set to 1).${hint} The options`,
  );
});
