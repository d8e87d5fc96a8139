import { startHttpServer } from '@holdfast/test-support';
import { load } from './support/load';
import { refusingPort, tcpServer } from './support/servers';
import * as expected from './support/verdicts';
import { verdictOn } from './support/verdicts';

const host = '127.0.0.1';

let server;
let answer;
beforeAll(async () => {
  server = await startHttpServer((request, response) => {
    const { status, headers, body = {} } = answer;
    request.resume();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(body));
  });
});
afterAll(() => server.close());

/** The whole verdict but its reason, so that a stray `presumed` or wait fails a test. */
async function verdictAfter(nextAnswer, call) {
  answer = nextAnswer;
  return { ...(await verdictOn(call)), reason: undefined };
}

describe('openai', () => {
  const { OpenAI } = load('openai');
  const listModels = () =>
    new OpenAI({ baseURL: server.url, apiKey: 'test', maxRetries: 0 }).models.list();

  test.each([
    [404, { code: 'DeploymentNotFound' }, expected.MISCONFIGURED],
    [404, { code: 'model_not_found' }, expected.MISCONFIGURED],
    [400, { code: 'billing_hard_limit_reached' }, expected.MISCONFIGURED],
    [400, { message: 'Your credit balance is too low to go on.' }, expected.MISCONFIGURED],
    [400, { code: 'context_length_exceeded' }, expected.REJECTED],
    [400, { message: 'The billing address already exists.' }, expected.REJECTED],
    [404, { message: 'No such file.' }, expected.REJECTED],
  ])('%d %j', async (status, error, verdict) => {
    expect(await verdictAfter({ status, body: { error } }, listModels)).toEqual(verdict);
  });

  test('a 400 that the server says to retry', async () => {
    const headers = { 'x-should-retry': 'true' };
    expect(await verdictAfter({ status: 400, headers }, listModels)).toEqual(expected.CUT_SHORT);
  });
});

describe('stripe', () => {
  const Stripe = load('stripe');
  const charge = (port = new URL(server.url).port) =>
    new Stripe('sk_test_a', {
      host,
      port,
      protocol: 'http',
      maxNetworkRetries: 0,
      telemetry: false,
    }).charges.create({ amount: 1 });
  const inProgress = { ...expected.CUT_SHORT, conflict: true };

  test.each([
    [409, { code: 'idempotency_key_in_use' }, 'true', inProgress],
    [409, { code: 'idempotency_key_in_use' }, '', inProgress],
    [409, {}, 'true', inProgress],
    [402, { type: 'card_error', code: 'card_declined' }, 'false', expected.INVALID],
    [402, { type: 'card_error', code: 'expired_card' }, 'false', expected.INVALID],
    [400, { code: 'rate_limit' }, '', expected.THROTTLED],
    [404, { code: 'resource_missing' }, 'false', expected.REJECTED],
    [500, { type: 'api_error' }, 'false', expected.CUT_SHORT],
  ])('%d %j, Stripe-Should-Retry: %s', async (status, error, shouldRetry, verdict) => {
    const headers = { 'stripe-should-retry': shouldRetry };
    expect(await verdictAfter({ status, headers, body: { error } }, charge)).toEqual(verdict);
  });

  test('a refused connection', async () => {
    const port = await refusingPort();
    expect(await verdictOn(() => charge(port))).toMatchObject(expected.NOT_SENT);
  });
});

test.each(['invalid_grant', 'invalid_client', 'unauthorized_client'])(
  'google-auth-library: a 400 with %s',
  async (error) => {
    const { OAuth2Client } = load('google-auth-library');
    const client = new OAuth2Client({ endpoints: { oauth2TokenUrl: server.url } });
    client.setCredentials({ refresh_token: 'test' });
    const verdict = await verdictAfter({ status: 400, body: { error } }, () =>
      client.getAccessToken(),
    );
    expect(verdict).toEqual(expected.MISCONFIGURED);
  },
);

test.each([
  ['0', { ...expected.THROTTLED, retryAfterMs: 1_800_000 }],
  ['12', expected.MISCONFIGURED],
])('octokit: a 403 with %s calls remaining', async (remaining, verdict) => {
  const date = 'Sat, 02 Jan 2027 10:00:00 GMT';
  const reset = Date.parse(date) / 1_000 + 1_800;
  const headers = { date, 'x-ratelimit-remaining': remaining, 'x-ratelimit-reset': reset };
  const getUser = () => load('@octokit/request').request('GET /user', { baseUrl: server.url });
  expect(await verdictAfter({ status: 403, headers }, getUser)).toEqual(verdict);
});

describe('@slack/web-api', () => {
  const { WebClient } = load('@slack/web-api');
  const post = (slackApiUrl = server.url) =>
    new WebClient('test', {
      slackApiUrl,
      rejectRateLimitedCalls: true,
      retryConfig: { retries: 0 },
      logLevel: 'error',
    }).apiCall('chat.postMessage');

  test.each([
    [
      { status: 429, headers: { 'retry-after': 120 } },
      { ...expected.THROTTLED, retryAfterMs: 120_000 },
    ],
    [{ status: 200, body: { ok: false, error: 'invalid_auth' } }, expected.MISCONFIGURED],
    [{ status: 500 }, expected.CUT_SHORT],
  ])('%j', async (next, verdict) => expect(await verdictAfter(next, post)).toEqual(verdict));

  test('a refused connection, which it keeps in `original`', async () => {
    const url = `http://${host}:${await refusingPort()}`;
    expect(await verdictOn(() => post(url))).toMatchObject(expected.NOT_SENT);
  });
});

describe.each([
  ['axios', () => load('axios').get(server.url, { proxy: false })],
  ['got', () => load('got').default(server.url, { retry: { limit: 0 } })],
])('the body of an error from %s', (_name, get) => {
  test.each([
    [400, { error: 'invalid_grant' }, expected.MISCONFIGURED],
    [400, { error: 'temporarily_unavailable' }, expected.NOT_SENT],
    [403, { error: { errors: [{ reason: 'userRateLimitExceeded' }] } }, expected.THROTTLED],
    [400, { error: { message: 'API key not valid. Pass a valid one.' } }, expected.MISCONFIGURED],
    [400, [{ errorCode: 'UNABLE_TO_LOCK_ROW' }], expected.LOST_RACE],
    [409, { errors: [{ code: 'ConcurrentModification' }] }, expected.LOST_RACE],
    [409, { code: 'conflict_error' }, expected.LOST_RACE],
    [409, { reason: 'AlreadyExists' }, expected.INVALID],
    [400, { error: 'invalid_request' }, expected.REJECTED],
    [500, { code: 'rate_limited' }, expected.CUT_SHORT],
  ])('%d %j', async (status, body, verdict) => {
    expect(await verdictAfter({ status, body }, get)).toEqual(verdict);
  });
});

describe('nodemailer', () => {
  async function send(command, reply) {
    const port = await tcpServer((socket, chunk) => {
      const line = String(chunk);
      socket.write(`${line.startsWith(command) ? reply : '250 OK'}\r\n`);
    }, '220 ready\r\n');
    const transport = load('nodemailer').createTransport({ host, port });
    return verdictOn(() => transport.sendMail({ from: 'a@shop.test', to: 'b@shop.test' }));
  }

  test.each([
    ['RCPT', '550 No such user', expected.INVALID],
    ['RCPT', '550 5.1.1 No such user', expected.INVALID],
    ['DATA', '552 5.3.4 Too large', expected.INVALID],
    ['RCPT', '554 5.7.1 Relay access denied', expected.REJECTED],
    ['DATA', '554 Transaction failed', expected.REJECTED],
    ['RCPT', '450 4.2.0 Greylisted', expected.NOT_SENT],
    ['DATA', '550 5.4.5 Daily quota exceeded', expected.THROTTLED],
    ['RCPT', '550 Not sent. Try again later.', expected.THROTTLED],
    ['MAIL', '550 Sender not verified', expected.MISCONFIGURED],
    ['RCPT', '530 5.7.0 Authentication required', expected.MISCONFIGURED],
  ])('%s: %s', async (command, reply, verdict) => {
    const reason = expect.stringContaining(`SMTP ${reply.slice(0, 3)}`);
    expect(await send(command, reply)).toEqual({ ...verdict, reason });
  });
});
