import { setTimeout as sleep } from 'node:timers/promises';

import { PermanentError } from '@holdfast/classification';
import { systemRuntime } from '@holdfast/core';
import { Processor } from '@holdfast/recovery';
import { fc, memoryLogger } from '@holdfast/test-support';

import { receivedOf } from './fake-transport';

async function run(use, handler) {
  const { logger, lines } = memoryLogger();
  const processor = new Processor('test', { use, handler, logger }, systemRuntime);
  return { ...(await processor.process(receivedOf('{"id":1}'))), lines };
}

const fail = () => Promise.reject(new Error('Down'));
const failLater = () => sleep(5).then(fail);

test("layers run outermost first, and the result is the handler's", async () => {
  const trace = [];
  const layer = (name) => async (body, context, next) => {
    trace.push(`${name} ${body.id} ${context.attempt}`);
    await next();
    return trace.push(`/${name}`);
  };
  const outcome = await run([layer('a'), layer('b')], () => 'receipt');
  expect(trace).toEqual(['a 1 1', 'b 1 1', '/b', '/a']);
  expect(outcome).toMatchObject({ action: 'complete', result: 'receipt' });
});

test.each([
  ['skip the handler', () => {}, 'complete'],
  ['catch its failure', (_body, _context, next) => next().catch(() => {}), 'complete'],
  ['return an error Response', () => new Response(null, { status: 503 }), 'reschedule'],
  [
    'replace its failure',
    (_body, _context, next) => next().catch(() => Promise.reject(new PermanentError('No'))),
    'dead-letter',
  ],
])('a layer can %s', async (_name, layer, action) => {
  expect((await run([layer], fail)).action).toBe(action);
});

test.each([
  ['then', (_body, _context, next) => next().then(() => {})],
  ['finally', (_body, _context, next) => next().finally(() => {})],
])('a failure that passes through %s can be caught, and stands if it is not', async (_, layer) => {
  const catching = (_body, _context, next) => next().catch(() => {});
  const forgetful = (...args) => void layer(...args);
  expect((await run([catching, layer], failLater)).action).toBe('complete');
  expect((await run([catching, forgetful], failLater)).action).toBe('reschedule');
});

test('a failure stands if its layer has stopped waiting, though an outer one still works', async () => {
  const slow = (_body, _context, next) => next().then(() => sleep(50));
  const impatient = (_body, _context, next) => Promise.race([next(), Promise.resolve()]);
  expect((await run([slow, impatient], failLater)).action).toBe('reschedule');
});

test('a layer sees a returned error Response as a failure, and can call next again', async () => {
  const answers = [new Response(null, { status: 503 }), 'receipt'];
  const again = (_body, _context, next) => next().catch(next);
  expect(await run([again], () => answers.shift())).toMatchObject({ result: 'receipt' });
});

const LAYERS = {
  awaits: async (_body, _context, next) => void (await next()),
  returns: (_body, _context, next) => next(),
  forgets: (_body, _context, next) => void next(),
  forgetsAndLingers: (_body, _context, next) => next() && sleep(10),
  startsLate: (_body, _context, next) => sleep(2).then(() => void next()),
  races: (_body, _context, next) => Promise.race([next(), Promise.resolve()]),
  cleansUp: (_body, _context, next) => next().finally(() => {}),
  goesOn: (_body, _context, next) => next().then(() => {}),
};

test('whatever layers forget, a message is settled after its handler, and as that ended', async () => {
  const names = fc.array(fc.constantFrom(...Object.keys(LAYERS)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(names, fc.boolean(), async (chosen, fails) => {
      let hasEnded = false;
      const handler = () => (fails ? failLater() : sleep(5)).finally(() => (hasEnded = true));
      const { action } = await run(
        chosen.map((name) => LAYERS[name]),
        handler,
      );
      expect([hasEnded, action]).toEqual([true, fails ? 'reschedule' : 'complete']);
    }),
    { seed: 16, numRuns: 60 },
  );
});

test('a next() that comes after the message is done runs nothing, and is logged', async () => {
  const handler = jest.fn();
  const { lines } = await run([(_body, _context, next) => void setTimeout(next, 1)], handler);
  await sleep(20);
  expect(handler).not.toHaveBeenCalled();
  expect(lines).toMatchObject([{ level: 'error', msg: expect.stringContaining('next()') }]);
});

test("a layer's fields are on the handler's lines and on holdfast's", async () => {
  const tenant = (_body, context, next) => {
    context.log = context.log.child({ tenant: 'north' });
    return next();
  };
  const { lines } = await run([tenant], (_body, { log }) => fail(log.info('Charging')));
  expect(lines).toMatchObject([
    { messageId: 'o-1', tenant: 'north' },
    { messageId: 'o-1', tenant: 'north', action: 'reschedule' },
  ]);
});
