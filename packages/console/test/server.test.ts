import { request, type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';

import { OptionError } from '@holdfast/core';
import { deferred, eventually, refusedConnection, untilAborted } from '@holdfast/test-support';

import { MAX_REQUEST_BYTES } from '../src/server/input';
import {
  MAX_CALLS_AT_ONCE,
  startServer,
  type Api,
  type Call,
  type ConsoleServer,
} from '../src/server/server';

interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

const files = new Map([['/', { type: 'text/html', content: Buffer.from('<p>page</p>') }]]);
const servers: ConsoleServer[] = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function serve(reads: Api['reads'] = {}, readOnly = false, receiveWithinMs?: number) {
  const change = jest.fn((input: object) => input);
  const api = {
    reads: { status: () => ({ secret: 'a message' }), ...reads },
    privateReads: { search: (input: object) => input },
    actions: { change },
  };
  const server = await startServer({ api, files, port: 0, readOnly, receiveWithinMs });
  servers.push(server);
  const { origin, port, hash } = new URL(server.url);
  const token = hash.replace('#token=', '');

  // Not fetch, which would not let a test set Host. A header set to undefined is left out.
  function send(method: string, path: string, given: OutgoingHttpHeaders = {}, body?: string) {
    const usual = { authorization: `Bearer ${token}`, origin, 'content-type': 'application/json' };
    const headers = Object.fromEntries(
      Object.entries({ ...usual, ...given }).filter(([, value]) => value !== undefined),
    );
    return new Promise<Answer>((resolve, reject) => {
      request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (response) => {
        const { statusCode: status = 0, headers } = response;
        text(response).then((body) => resolve({ status, headers, body }), reject);
      })
        .on('error', reject)
        .end(body);
    });
  }
  return {
    server,
    origin,
    port,
    token,
    change,
    send,
    get: (path: string, headers?: OutgoingHttpHeaders) => send('GET', path, headers),
    post: (path: string, headers?: OutgoingHttpHeaders, body = '{}') =>
      send('POST', path, headers, body),
  };
}

test('it listens on 127.0.0.1 alone, with a new token at each launch', async () => {
  const [one, other] = [await serve(), await serve()];

  // The address is the one that the socket reports.
  expect(one.server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}$/);
  expect(other.token).not.toBe(one.token);
  expect((await one.get('/api/status', { authorization: `Bearer ${other.token}` })).status).toBe(
    401,
  );
});

test('reads need the token too, and only as a bearer token', async () => {
  const { get, post, token, change } = await serve();

  expect(JSON.parse((await get('/api/status')).body)).toEqual({ secret: 'a message' });
  for (const authorization of [undefined, 'Bearer ', token, `Bearer ${token}x`]) {
    const answer = await get(`/api/status?token=${token}`, {
      authorization,
      cookie: `token=${token}`,
    });
    expect(answer.status).toBe(401);
    expect(answer.body).not.toMatch(new RegExp(`a message|${token}`));
    expect((await post('/api/change', { authorization })).status).toBe(401);
  }
  expect(change).not.toHaveBeenCalled();
});

test('the page needs no token, and sets no cookie', async () => {
  const { get } = await serve();
  const { status, body, headers } = await get('/', { authorization: undefined, origin: undefined });

  expect({ status, body }).toEqual({ status: 200, body: '<p>page</p>' });
  expect(headers['set-cookie']).toBeUndefined();
});

test('a one-time address buys the token once, and is no token itself', async () => {
  const { server, get, post, token } = await serve();
  expect((await post('/api/token', { authorization: 'Bearer undefined' })).status).toBe(401);
  const address = server.oneTimeUrl();
  const authorization = `Bearer ${address.split('#ticket=')[1]}`;

  expect(address).not.toContain(token);
  expect((await get('/api/status', { authorization })).status).toBe(401);
  expect((await post('/api/token', { authorization: 'Bearer guess' })).status).toBe(401);
  expect(JSON.parse((await post('/api/token', { authorization })).body)).toEqual({ token });
  expect((await post('/api/token', { authorization })).status).toBe(401);
});

test('a one-time address lapses', async () => {
  const { server, post } = await serve();
  const authorization = `Bearer ${server.oneTimeUrl().split('#ticket=')[1]}`;
  const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 121_000);
  const { status } = await post('/api/token', { authorization });
  later.mockRestore();

  expect(status).toBe(401);
});

test('any other Host is refused, on every route', async () => {
  const { get, port } = await serve();

  for (const host of [
    `rebound.example:${port}`,
    `localhost:${port}`,
    '127.0.0.1',
    '127.0.0.1:1',
    `127.0.0.1:${port}.example`,
  ])
    for (const path of ['/', '/api/status']) expect((await get(path, { host })).status).toBe(403);
});

test('any other Origin is refused, and so is a POST without one', async () => {
  const { get, post, send, origin, change } = await serve();

  for (const other of ['http://other.example', 'null', 'http://127.0.0.1:1', `${origin}.example`]) {
    expect((await get('/api/status', { origin: other })).status).toBe(403);
    expect((await post('/api/change', { origin: other })).status).toBe(403);
    const preflight = await send('OPTIONS', '/api/change', { origin: other });
    expect(Object.keys(preflight.headers).join()).not.toContain('access-control');
  }
  expect((await post('/api/change', { origin: undefined })).status).toBe(403);
  expect(change).not.toHaveBeenCalled();
  expect((await get('/api/status', { origin: undefined })).status).toBe(200);
  expect((await post('/api/change')).status).toBe(200);
});

test('every answer forbids inline code, other hosts, framing, sniffing and caching', async () => {
  const { get } = await serve();
  const answers = [
    await get('/'),
    await get('/api/status'),
    await get('/none'),
    await get('/', { host: 'x' }),
  ];

  for (const { headers } of answers) {
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self'; style-src 'self';.*frame-ancestors 'none'/,
    );
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|:/);
    expect(headers).toMatchObject({
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
    });
  }
});

test('only a POST of JSON changes anything, and only what is listed is served', async () => {
  const { get, post, send, change } = await serve();

  for (const path of [
    '/api/change',
    '/api/constructor',
    '/api/__proto__',
    '/../package.json',
    '/status',
  ])
    expect((await get(path)).status).toBe(404);
  expect((await send('PUT', '/api/change', {}, '{}')).status).toBe(404);
  expect((await post('/api/change', { 'content-type': 'text/plain' })).status).toBe(415);
  for (const body of ['', '{', '[]', 'null'])
    expect((await post('/api/change', {}, body)).status).toBe(400);
  expect(change).not.toHaveBeenCalled();
});

test('a read-only server refuses every action, and still searches', async () => {
  const { post, change } = await serve({}, true);
  const refused = await post('/api/change');

  expect([refused.status, JSON.parse(refused.body).failure.kind]).toEqual([403, 'read-only']);
  expect(change).not.toHaveBeenCalled();
  expect((await post('/api/search')).status).toBe(200);
});

test('a request is bounded in size', async () => {
  const { get, post, change } = await serve();
  const bodyOf = (bytes: number) => `{"a":"${'x'.repeat(bytes - 8)}"}`;

  expect((await post('/api/change', {}, bodyOf(MAX_REQUEST_BYTES + 1))).status).toBe(413);
  expect((await get(`/api/status?a=${'x'.repeat(20_000)}`)).status).toBe(431);
  expect(change).not.toHaveBeenCalled();
  expect((await post('/api/change', {}, bodyOf(MAX_REQUEST_BYTES))).status).toBe(200);
});

test('a request that arrives too slowly is ended, and a slow answer is not', async () => {
  const gate = deferred<object>();
  const slow = jest.fn(() => gate.promise);
  const { get, post, change } = await serve({ slow }, false, 1_500);
  const waiting = get('/api/slow');
  await eventually(() => expect(slow).toHaveBeenCalled());

  expect((await post('/api/change', { 'content-length': 100 }, '{')).status).toBe(408);
  expect(change).not.toHaveBeenCalled();
  gate.resolve({});
  expect((await waiting).status).toBe(200);
});

test('only so many calls run at once', async () => {
  const gate = deferred<object>();
  const slow = jest.fn(() => gate.promise);
  const { get } = await serve({ slow });
  const running = Array.from({ length: MAX_CALLS_AT_ONCE }, () => get('/api/slow'));
  await eventually(() => expect(slow).toHaveBeenCalledTimes(MAX_CALLS_AT_ONCE));

  expect((await get('/api/status')).status).toBe(503);
  gate.resolve({});
  await Promise.all(running);
  expect((await get('/api/status')).status).toBe(200);
});

test('a stream shows results so far, and its work ends when the caller goes', async () => {
  const ended = deferred<void>();
  const { origin, token } = await serve({
    async count(_input: never, { signal, partial }: Call<number>) {
      partial(1);
      await untilAborted({ signal }).catch(() => ended.resolve());
    },
  });
  const headers = { authorization: `Bearer ${token}`, accept: 'application/x-ndjson' };
  const reader = (await fetch(`${origin}/api/count`, { headers })).body!.getReader();

  expect(Buffer.from((await reader.read()).value).toString()).toBe('{"partial":1}\n');
  await reader.cancel();
  await ended.promise;
});

test.each([
  ['invalid', 400, () => new OptionError('since must be a time.')],
  ['rights', 502, () => Object.assign(new Error('Denied'), { name: 'RestError', statusCode: 403 })],
  ['unreachable', 502, refusedConnection],
  [
    'failed',
    500,
    () => new TypeError('Bad Endpoint=sb://a/;SharedAccessKey=c2VjcmV0;AccountKey=c2VjcmV0'),
  ],
])('a failure of kind %s has status %i, no stack and no secret', async (kind, status, make) => {
  const error = await make();
  const { get } = await serve({ failing: () => Promise.reject(error) });
  const answer = await get('/api/failing');

  expect([answer.status, JSON.parse(answer.body).failure.kind]).toEqual([status, kind]);
  expect(answer.body).not.toMatch(/c2VjcmV0|\.ts:/);
});
