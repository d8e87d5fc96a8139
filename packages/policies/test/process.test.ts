// The built package in a process of its own: what keeps it alive, what it loads and what it prints.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

async function outputOf(body) {
  const script = `
    const { compose, retry, circuitBreaker, timeout, constant } = require('holdfast');
    const hang = () => new Promise(() => {});
    (async () => { ${body} })();`;
  const options = { cwd: path.join(__dirname, '../../..'), timeout: 25_000 };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['-e', script], options);
  return (stdout + stderr.replace(/.*ExperimentalWarning.*\n.*\n/, '')).trim();
}

test('the root entry loads no dependency, even when used', async () => {
  const output = await outputOf(`
    await compose(retry(), circuitBreaker(), timeout({ ms: 1000 })).execute(() => 1);
    console.log(Object.keys(require.cache).filter((file) => file.includes('node_modules')));`);
  expect(output).toBe('[]');
});

test('neither a finished call nor an open circuit keeps the process alive', async () => {
  const output = await outputOf(`
    const breaker = circuitBreaker({ failureThreshold: 1, openMs: 600000 });
    const policy = compose(breaker, timeout({ ms: 600000 }));
    await policy.execute(() => 1);
    await policy.execute(() => Promise.reject(new Error())).catch(() => console.log(breaker.state));`);
  expect(output).toBe('open');
});

test('nor does a breaker that follows its store', async () => {
  const output = await outputOf(`
    const store = { read: async () => console.log('read'), write: hang, refreshMs: 600000 };
    await circuitBreaker({ name: 'payments', store }).execute(() => 1);`);
  expect(output).toBe('read');
});

test('a pending timeout and a pending retry do keep it alive', async () => {
  const output = await outputOf(`
    const policy = compose(retry({ backoff: constant({ delayMs: 20 }) }), timeout({ ms: 20 }));
    await policy.execute(() => 1);
    console.log(await policy.execute(({ attempt }) => (attempt < 3 ? hang() : 'done')));`);
  expect(output).toBe('done');
});

test('a call that fails after its timeout is no unhandled rejection', async () => {
  const output = await outputOf(`
    const late = () => new Promise((_, reject) => setTimeout(reject, 50, new Error('late')));
    await timeout({ ms: 1 }).execute(late).catch((error) => console.log(error.name));`);
  expect(output).toBe('TimeoutError');
});

test.each(['undefined', 'new AbortController().signal'])(
  '100,000 calls in flight with the signal %s raise no warning',
  async (signal) => {
    const output = await outputOf(`
    const policy = compose(retry(), circuitBreaker(), timeout({ ms: 600000 }));
    const signal = ${signal};
    const gate = new Promise(setImmediate);
    const calls = Array.from({ length: 100000 }, () => policy.execute(() => gate, signal));
    console.log(String((await Promise.all(calls)).length));`);
    expect(output).toBe('100000');
  },
);

test("a timeout fires under node:test's mock timers", async () => {
  const output = await outputOf(`
    const policy = timeout({ ms: 600000 });
    await policy.execute(() => 1);
    const { timers } = require('node:test').mock;
    timers.enable({ apis: ['setTimeout'] });
    policy.execute(hang).catch((error) => console.log(error.name));
    timers.tick(600000);`);
  expect(output).toBe('TimeoutError');
});
