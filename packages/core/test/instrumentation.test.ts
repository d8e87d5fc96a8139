import { AsyncLocalStorage } from 'node:async_hooks';

import { instrumented, setInstrumentation } from '@holdfast/core';

const attempt = { source: 'orders', messageId: 'm-1' };
const result = { action: 'complete' };

beforeEach(() => jest.spyOn(process, 'emitWarning').mockImplementation(() => {}));
afterEach(() => {
  setInstrumentation(undefined);
  jest.restoreAllMocks();
});

it('runs the attempt inside the instrumentation, until that is removed', async () => {
  const storage = new AsyncLocalStorage();
  const run = async () => ({ ...result, inside: storage.getStore() });
  setInstrumentation({ aroundAttempt: (given, inner) => storage.run(given.messageId, inner) });
  expect((await instrumented(attempt, run)).inside).toBe('m-1');
  setInstrumentation(undefined);
  expect((await instrumented(attempt, run)).inside).toBeUndefined();
});

const fail = () => {
  throw new Error('broken');
};

it.each([
  ['never runs it', () => {}],
  ['runs it twice', (run) => Promise.all([run(), run()])],
  ['throws first', fail],
  ['rejects afterwards', (run) => run().then(fail)],
  ['returns something else', (run) => run().then(() => ({ action: 'dead-letter' }))],
  ['never settles', (run) => run().then(() => new Promise(() => {}))],
])('runs the attempt once and keeps its result when the instrumentation %s', async (_, around) => {
  const run = jest.fn(async () => result);
  setInstrumentation({ aroundAttempt: (_attempt, inner) => around(inner) });
  await expect(instrumented(attempt, run)).resolves.toBe(result);
  expect(run).toHaveBeenCalledTimes(1);
});
