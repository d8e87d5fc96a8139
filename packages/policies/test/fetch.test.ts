import {
  bulkhead,
  circuitBreaker,
  compose,
  constant,
  ensureOk,
  fallback,
  HttpError,
  retry,
  timeout,
  TransientError,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, eventually, failureOf, hang, startHttpServer } from '@holdfast/test-support';

const backoff = constant({ delayMs: 0 });

let server;
let answers;
let openResponses;

beforeEach(async () => {
  answers = [];
  openResponses = new Set();
  server = await startHttpServer((_, response) => {
    openResponses.add(response);
    response.on('close', () => openResponses.delete(response));
    answers.shift()(response);
  });
});
afterEach(() => server.close());

const get = ({ signal }) => fetch(server.url, { signal });
const answer = (status, body, headers?) => (response) =>
  response.writeHead(status, headers).end(body);
const endless = (status) => (response) => response.writeHead(status).write('more to come');
const allClosed = () => eventually(() => expect(openResponses.size).toBe(0));

test.each([
  ['resolved', get],
  ['thrown by ensureOk', (context) => get(context).then(ensureOk)],
])('a 503 that is %s is retried, and its connection is freed', async (_, call) => {
  answers = [endless(503), endless(429), answer(200, 'paid')];
  const policy = compose(retry({ backoff }), circuitBreaker(), timeout({ ms: 20_000 }));
  expect(await (await policy.execute(call)).text()).toBe('paid');
  await allClosed();
});

test.each([404, 409, 412])('a %d is returned as it is', async (status) => {
  answers = [answer(status, 'no')];
  expect((await retry({ backoff }).execute(get)).status).toBe(status);
});

test('a lost race is tried again, and is no failure to a breaker', async () => {
  answers = [answer(412, 'stale'), answer(412, 'stale'), answer(200, 'saved')];
  const policy = compose(retry({ backoff }), circuitBreaker({ failureThreshold: 1 }));
  expect((await policy.execute((context) => get(context).then(ensureOk))).status).toBe(200);
});

test.each([401, 403])(
  'a %d is a failure: not retried, and counted by a breaker',
  async (status) => {
    answers = [answer(status, 'expired')];
    const breaker = circuitBreaker({ failureThreshold: 1 });
    const error = await failureOf(compose(retry({ backoff }), breaker).execute(get));
    expect([error.status, await error.response.text(), breaker.state]).toEqual([
      status,
      'expired',
      'open',
    ]);
  },
);

test.each([
  ['a Request', true, () => [new Request(server.url, { method: 'POST', body: 'order' })]],
  ['a Request', false, () => [new Request(server.url, { method: 'POST', body: 'order' })]],
  [
    'a stream',
    true,
    () => [server.url, { method: 'POST', body: new Blob(['order']).stream(), duplex: 'half' }],
  ],
])(
  '%s that the first try used up does not hide its 503 (idempotent: %s)',
  async (_, idempotent, make) => {
    answers = [answer(503, 'down', { 'retry-after': '0' })];
    const [input, init] = make();
    const policy = retry({ backoff, idempotent });
    const onGiveUp = jest.fn();
    policy.onGiveUp(onGiveUp);
    const error = await failureOf(policy.execute(() => fetch(input, init)));
    expect([error.status, await error.response.text()]).toEqual([503, 'down']);
    expect(onGiveUp).toHaveBeenCalledWith({ attempt: 2, reason: 'TypeError', error });
  },
);

describe('a call that must not be repeated', () => {
  const payAgain = jest.fn();
  const payments = compose(fallback({ use: payAgain }), retry({ backoff, idempotent: false }));

  test("is made once when a gateway's bare 503 may follow the work", async () => {
    answers = [answer(503, ''), answer(200, 'paid'), answer(503, '')];
    const error = await failureOf(payments.execute(get));
    expect([error.name, error.cause.status, answers.length]).toEqual([
      'OutcomeUnknownError',
      503,
      2,
    ]);
    answers.shift();
    await failureOf(fallback({ use: payAgain }).execute(get));
    expect(payAgain).not.toHaveBeenCalled();
  });

  test('is made again after a refusal that shows itself as one', async () => {
    answers = [answer(503, '', { 'retry-after': '0' }), answer(429, ''), answer(200, 'paid')];
    expect(await (await payments.execute(get)).text()).toBe('paid');
  });

  test('is in doubt when reading the 200 goes wrong, even on a retry', async () => {
    answers = [answer(429, ''), answer(200, '{}')];
    const chargeId = async (context) => (await ensureOk(await get(context)).json()).charge.id;
    const error = await failureOf(payments.execute(chargeId));
    expect([error.name, error.cause.name]).toEqual(['OutcomeUnknownError', 'TypeError']);
  });
});

test('when nothing recovers, the HttpError has the Retry-After and a readable body', async () => {
  answers = [answer(503, 'first'), answer(503, 'last', { 'retry-after': '120' })];
  const error = await failureOf(retry({ backoff }).execute(get));
  expect(error).toBeInstanceOf(HttpError);
  expect([error.status, error.retryAfterMs, await error.response.text()]).toEqual([
    503,
    120_000,
    'last',
  ]);
});

test('the body is still readable when the retry was refused by the circuit', async () => {
  answers = [answer(503, 'down')];
  const policy = compose(retry({ backoff }), circuitBreaker({ failureThreshold: 1 }));
  expect(await (await failureOf(policy.execute(get))).response.text()).toBe('down');
});

test('so it is when the circuit is nested by hand', async () => {
  answers = [answer(503, 'down')];
  const breaker = circuitBreaker({ failureThreshold: 1 });
  const error = await failureOf(retry({ backoff }).execute(() => breaker.execute(get)));
  expect(await error.response.text()).toBe('down');
});

test('a retry does not wait for ever for the connection of the try before', async () => {
  answers = [endless(503), answer(200, 'paid')];
  const onOneConnection = (context) => allClosed().then(() => get(context));
  expect(await (await retry({ backoff }).execute(onOneConnection)).text()).toBe('paid');
});

// The garbage collector closes a lost response in the end, so these hold on to theirs.
test('a body is released when the next try ends before it reaches the call', async () => {
  const response = new Response('down', { status: 503 });
  const clock = manualClock();
  const slots = bulkhead({ concurrency: 1, maxQueue: 1 });
  const retries = retry({ backoff, maxAttempts: 2 });
  retries.onRetry(() => (void slots.execute(hang), clock.advance(1_000)));
  const policy = compose(retries, timeout({ ms: 1_000, clock }), slots);
  const error = await failureOf(policy.execute(() => response));
  expect([error.name, response.bodyUsed]).toEqual(['TimeoutError', true]);
});

test('a body is released when its HttpError is the cause of the failure', async () => {
  const response = new Response('none', { status: 404 });
  await retry({ backoff }).execute(({ attempt }) => {
    if (attempt === 1) throw new TransientError('Not yet', { cause: new HttpError(response) });
  });
  expect(response.bodyUsed).toBe(true);
});

test.each([
  ['releases the body', () => new Error('No cache'), true],
  ['with the same error keeps the body', (error) => error, false],
  ['with it as the cause keeps the body', (cause) => new Error('No cache', { cause }), false],
])('a fallback that fails %s', async (_, toError, isReleased) => {
  const response = new Response('busy', { status: 429 });
  const policy = fallback({ use: (error) => Promise.reject(toError(error)) });
  await failureOf(policy.execute(() => response));
  expect(response.bodyUsed).toBe(isReleased);
});

test('a cancel during the wait frees the connection', async () => {
  answers = [endless(503)];
  const controller = new AbortController();
  const policy = retry();
  policy.onRetry(() => controller.abort('stop'));
  expect(await failureOf(policy.execute(() => fetch(server.url), controller.signal))).toBe('stop');
  await allClosed();
});

test('a fallback frees the response that it replaces, but not one that it passes on', async () => {
  answers = [endless(429), answer(429, 'busy')];
  expect(await fallback({ use: 'cached' }).execute(get)).toBe('cached');
  await allClosed();
  const response = await fallback({ use: (error) => error.response }).execute(get);
  expect(await response.text()).toBe('busy');
});

test('a response that comes after the timeout is freed', async () => {
  const arrived = deferred();
  answers = [arrived.resolve];
  await failureOf(timeout({ ms: 1 }).execute(() => fetch(server.url)));
  endless(200)(await arrived.promise);
  await allClosed();
});

test('a body can be streamed after the timeout policy has returned', async () => {
  answers = [endless(200)];
  const response = await timeout({ ms: 20_000 }).execute(get);
  for (const open of openResponses) open.end(', and the end');
  expect(await response.text()).toBe('more to come, and the end');
});
