import { memoryArchive } from '@holdfast/dlq-archiver';

import { causeLine, innermostError } from '../src/archive/causes';
import { collect } from './support/fixture';
import { store } from './support/records';

const dotNet = (inner) =>
  `Microsoft.Azure.WebJobs.Host.FunctionInvocationException: Exception while executing function: Functions.ProcessOrder\r\n ---> System.AggregateException: One or more errors occurred.\r\n ---> ${inner}\r\n   at Shop.Orders.Run(Order order) in C:\\src\\Orders.cs:line 42\r\n   --- End of inner exception stack trace ---\r\n   at Host.Invoke()`;

test.each([
  ['Broken', 'Error: no card', 'Broken: Error: no card'],
  ['PermanentError', 'PermanentError: no card', 'PermanentError: no card'],
  ['TTLExpiredException', 'The message expired.', 'TTLExpiredException: The message expired.'],
  ['Host.FunctionInvocationException', 'System.IOException: full', 'System.IOException: full'],
  ['Poison', '', 'Poison'],
])("a cause's line for %s keeps its error in view", (reason, error, line) => {
  expect(causeLine({ reason, error })).toBe(line);
});

test.each([
  [dotNet('System.TimeoutException: Too slow.'), 'System.TimeoutException: Too slow.'],
  ['A: outer ---> B: inner   at X.Y()   at X.Z()', 'B: inner'],
  ['A: outer ---> B: inner --- End of inner exception stack trace ---', 'B: inner'],
  ['a.B: outer\n\tat a.B(B.java:1)\nCaused by: c.D: inner\n\tat c.D(D.java:2)', 'c.D: inner'],
  [
    'Traceback (most recent call last):\n  File "a.py", line 1\n    f()\nKeyError: 1',
    'KeyError: 1',
  ],
  ['TypeError: no id\n    at run (/app/a.js:1:1)', 'TypeError: no id'],
  ['Error: no charge; caused by Error: refused', 'Error: no charge; caused by Error: refused'],
  ['It needs\nat least one line', 'It needs\nat least one line'],
  ['A ---> ', 'A ---> '],
])('the innermost error of %j', (description, expected) => {
  expect(innermostError(description)).toBe(expected);
});

describe('the causes of an incident', () => {
  const archive = memoryArchive();
  const count = async (filter) => (await collect(archive.list(filter))).length;
  const long = (n) => `Order ${n} was refused.\r\n${'The shop says no. '.repeat(20)}`;
  const many = (length, letter) => Array.from({ length }, (_none, n) => letter(n));

  beforeAll(() =>
    store(archive, [
      ...many(4, (n) => ({ description: dotNet(`KeyNotFoundException: No ${n}.`), enqueuedAt: n })),
      ...many(3, () => ({ description: dotNet('NullReferenceException: Not set.') })),
      ...many(2, (n) => ({ reason: `Refused ${n} times`, description: long(n) })),
    ]),
  );

  test('are told apart by their innermost errors, and each id finds its own', async () => {
    const { causes } = await archive.stats();

    expect(causes).toMatchObject([
      { error: 'KeyNotFoundException: No <n>.', firstSeen: new Date(0), lastSeen: new Date(3) },
      { error: 'NullReferenceException: Not set.', count: 3 },
      { reason: 'Refused <n> times', error: expect.stringMatching(/…$/), count: 2 },
    ]);
    for (const cause of causes) expect(await count({ cause: cause.id })).toBe(cause.count);
    expect(await count({ cause: causes.map(({ id }) => id.toUpperCase()) })).toBe(9);
    await expect(count({ cause: 'Order' })).rejects.toThrow("a cause's id");
  });

  test('are found by their text, wherever it was cut, wrapped or labelled', async () => {
    for (const { reason, error, count: expected } of (await archive.stats()).causes) {
      const cuts = many(error.length - 12, (n) => `${error.slice(0, 12 + n)}…`);
      const pasted = [error, error.replace(/.{17}/g, '$&\n     '), `${reason}  ${error}`, ...cuts];
      for (const errorText of pasted)
        expect([errorText, await count({ errorText })]).toEqual([errorText, expected]);
      expect(await count({ reason, errorText: error })).toBe(expected);
    }
    expect(await count({ errorText: 'Order 1 was refused.\\r\\nThe shop...' })).toBe(1);
    expect(await count({ errorText: 'Broken: KeyNotFoundException: No 2.' })).toBe(1);
    expect(await count({ reason: 'Refused <…' })).toBe(2);
  });

  test('are not all matched by a reason or an ellipsis alone', async () => {
    for (const errorText of ['Broken', '…', '...', '\\n'])
      expect(await count({ errorText })).toBe(0);
    expect(await count({ reason: '…' })).toBe(0);
  });
});

test('a frequent cause is counted among thousands that occur once', async () => {
  const archive = memoryArchive();
  const word = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
  const letters = Array.from({ length: 3_000 }, (_none, n) => ({
    description: n % 100 === 0 ? 'the frequent one' : `rare ${word(n)}`,
  }));
  await store(archive, letters);

  const { causes, otherCauses } = await archive.stats();

  expect(causes[0]).toMatchObject({ error: 'the frequent one', count: 30 });
  expect([causes.length, otherCauses]).toEqual([50, 3_000 - 30 - 49]);
});
