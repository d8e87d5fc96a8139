import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { classify, ensureOk, verdictOf } from '@holdfast/classification';
import { startHttpServer } from '@holdfast/test-support';
import { load } from './support/load';
import { refusingPort, selfSignedServer, tcpServer } from './support/servers';
import * as expected from './support/verdicts';
import { failureOf, verdictOn } from './support/verdicts';

const undici = load('undici');
const axios = load('axios').create({ proxy: false });
const got = load('got').default.extend({ retry: { limit: 0 } });
const azure = load('@azure/core-rest-pipeline');

const strictAgent = new undici.Agent().compose(undici.interceptors.responseError());

// Each reads the whole body, and rejects on an error status.
const CLIENTS = {
  fetch: async (url, signal) => ensureOk(await fetch(url, { signal })).text(),
  'undici.fetch': async (url, signal) => ensureOk(await undici.fetch(url, { signal })).text(),
  'undici.request': async (url, signal) =>
    (await undici.request(url, { signal, dispatcher: strictAgent })).body.text(),
  axios: (url, signal) => axios.get(url, { signal }),
  got: (url, signal) => got(url, { signal }),
  async 'node:http'(url, signal) {
    const request = (url.startsWith('https') ? https : http).get(url, { signal });
    const [response] = await once(request, 'response');
    await text(response);
    if (response.statusCode >= 400) throw response;
  },
  async 'core-rest-pipeline'(url, abortSignal) {
    const request = azure.createPipelineRequest({
      url,
      abortSignal,
      allowInsecureConnection: true,
    });
    const response = await azure.createDefaultHttpClient().sendRequest(request);
    if (response.status >= 400)
      throw new azure.RestError('failed', { statusCode: response.status, response });
  },
};

const ROUTES = {
  reset: (response) => response.socket.resetAndDestroy(),
  close: (response) => response.socket.end(),
  cut: (response) =>
    response.writeHead(200, { 'content-length': 100 }).write('{"a"', () => response.socket.end()),
  hang: () => undefined,
  stall: (response) => response.write('{'),
  loop: (response) => response.writeHead(302, { location: '/loop' }).end(),
  moved: (response) => response.writeHead(303, { location: '/limited' }).end(),
  html: (response) => response.end('<!DOCTYPE html><title>Down for maintenance</title>'),
  closed: (response) => response.writeHead(503, { 'Retry-After': '7' }).end(),
  limited: (response) => response.writeHead(429, { 'Retry-After': '7' }).end(),
};

let server;
beforeAll(async () => {
  server = await startHttpServer(({ url }, response) => {
    const route = ROUTES[url.slice(1)];
    if (route) route(response);
    else response.writeHead(Number(url.slice(1))).end();
  });
});
afterAll(() => Promise.all([server.close(), strictAgent.close()]));

describe.each(Object.entries(CLIENTS))('%s', (_name, get) => {
  test.each([
    ['reset', expected.CUT_SHORT],
    ['close', expected.CUT_SHORT],
    ['cut', expected.CUT_SHORT],
    ['limited', { ...expected.THROTTLED, reason: 'HTTP 429', retryAfterMs: 7_000 }],
    ['400', expected.INVALID],
    ['401', expected.MISCONFIGURED],
    ['500', expected.CUT_SHORT],
    ['503', expected.CUT_SHORT],
    ['closed', { ...expected.NOT_SENT, retryAfterMs: 7_000 }],
  ])('/%s', async (route, verdict) => {
    expect(await verdictOn(() => get(`${server.url}/${route}`))).toMatchObject(verdict);
  });

  test('a refused connection', async () => {
    const url = `http://127.0.0.1:${await refusingPort()}`;
    expect(await verdictOn(() => get(url))).toEqual({
      ...expected.NOT_SENT,
      reason: 'ECONNREFUSED',
    });
  });

  test('a self-signed certificate', async () => {
    const url = `https://127.0.0.1:${await selfSignedServer()}`;
    expect(await verdictOn(() => get(url))).toEqual({
      ...expected.MISCONFIGURED,
      reason: 'DEPTH_ZERO_SELF_SIGNED_CERT',
    });
  });

  test('TLS to a plain port', async () => {
    const url = server.url.replace('http', 'https');
    expect(await verdictOn(() => get(url))).toMatchObject(expected.MISCONFIGURED);
  });

  test('a server that does not speak HTTP', async () => {
    const port = await tcpServer((socket) => socket.end('220 mail ready\r\n'));
    expect(await verdictOn(() => get(`http://127.0.0.1:${port}`))).toMatchObject(
      expected.MISMATCHED,
    );
  });

  test('an abort', async () => {
    const controller = new AbortController();
    const port = await tcpServer(() => controller.abort());
    const verdict = await verdictOn(() => get(`http://127.0.0.1:${port}`, controller.signal));
    expect(verdict).toMatchObject(expected.CANCELLED);
  });

  test("a timeout signal of the callee's own", async () => {
    const error = await failureOf(() => get(`${server.url}/hang`, AbortSignal.timeout(20)));
    expect(verdictOf(classify, error, false)).toMatchObject(expected.CUT_SHORT);
  });
});

test.each(['fetch', 'undici.fetch', 'axios', 'got'])('a redirect loop in %s', async (name) => {
  const verdict = await verdictOn(() => CLIENTS[name](`${server.url}/loop`));
  expect(verdict).toMatchObject(expected.MISMATCHED);
});

test.each([
  ['axios', () => axios.get(`${server.url}/hang`, { timeout: 20 })],
  ['got', () => got(`${server.url}/hang`, { timeout: { request: 20 } })],
  ['fetch', () => CLIENTS.fetch(`${server.url}/hang`, AbortSignal.timeout(20))],
  ['node:http', () => CLIENTS['node:http'](`${server.url}/hang`, AbortSignal.timeout(20))],
  ['undici, for headers', () => undici.request(`${server.url}/hang`, { headersTimeout: 20 })],
  [
    'undici, for the body',
    async () => (await undici.request(`${server.url}/stall`, { bodyTimeout: 20 })).body.text(),
  ],
])('a timeout in %s is transient without asking a signal', async (_name, call) => {
  expect(await verdictOn(call)).toMatchObject(expected.CUT_SHORT);
});

test.each([
  ['fetch', async () => (await fetch(`${server.url}/html`)).json()],
  ['got', () => got(`${server.url}/html`).json()],
  ['JSON.parse', async () => JSON.parse(await CLIENTS.fetch(`${server.url}/html`))],
])("a gateway's page read as JSON by %s is not permanent", async (_name, call) => {
  expect(await verdictOn(call)).toMatchObject(expected.UNKNOWN);
});

test.each([
  ['a URL that cannot be parsed', () => fetch('no url'), expected.FATAL],
  ['a setting that is missing', () => fetch(`${undefined}/charges`), expected.MISCONFIGURED],
  ['a setting that is empty', () => fetch('/charges'), expected.MISCONFIGURED],
  ['a bad header', () => fetch(server.url, { headers: { 'a b': '' } }), expected.FATAL],
  ['an unknown scheme', () => fetch('payments:8080/charge'), expected.MISCONFIGURED],
])('fetch with %s', async (_name, call, verdict) => {
  expect(await verdictOn(call)).toMatchObject(verdict);
});

test('a URL without its base, outside fetch, may come from the answer to a call', async () => {
  expect(await verdictOn(() => axios.get(`${undefined}/charges`))).toMatchObject(
    expected.MISMATCHED,
  );
  expect(await verdictOn(() => new URL('/charges/1'))).toMatchObject(expected.MISMATCHED);
});

test('a 412 is a lost race, unless the request was to create what exists', async () => {
  const put = (headers) => verdictOn(() => axios.put(`${server.url}/412`, '', { headers }));
  expect(await put({ 'If-Match': '"1"' })).toMatchObject(expected.LOST_RACE);
  expect(await put({ 'If-None-Match': '*' })).toEqual({ ...expected.INVALID, reason: 'HTTP 412' });
});

test('a host whose every address refuses', async () => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::ffff:127.0.0.1', family: 6 },
  ];
  const socket = connect({
    host: 'payments.invalid',
    port: await refusingPort(),
    autoSelectFamily: true,
    lookup: (_host, _options, found) => found(null, addresses),
  });
  const [error] = await once(socket, 'error');
  expect(error.errors).toHaveLength(2);
  expect(classify(error)).toMatchObject(expected.NOT_SENT);
});

test.each(['fetch', 'undici.fetch', 'axios', 'got'])(
  'a refusal that %s met after a redirect may have taken effect',
  async (name) => {
    const error = await CLIENTS[name](`${server.url}/moved`).catch((thrown) => thrown);
    expect(classify(error)).toMatchObject({ kind: 'throttled', mayHaveSucceeded: true });
  },
);
