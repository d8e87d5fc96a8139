import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';

import { Server, ServerCredentials, status } from '@grpc/grpc-js';
import { fc } from '@holdfast/test-support';
import protobuf from 'protobufjs';
import rhea from 'rhea';

import { openEnvelopes } from '../src/host/envelope';
import { SettlementClient } from '../src/host/settlement-client';

// The test host and the adapter could agree on a mistake, so these read the formats independently.

describe('the envelope', () => {
  const token = Buffer.from('33221100554477668899aabbccddeeff', 'hex');
  const envelope = (delivery_count) =>
    Buffer.concat([token, rhea.message.encode({ delivery_count, message_id: 'o-1', body: 'hi' })]);

  test("the lock token is read in .NET's byte order", () => {
    expect(openEnvelopes('test', [envelope(1)])[0].lockToken).toBe(
      '00112233-4455-6677-8899-aabbccddeeff',
    );
  });

  test('any lock token and body read back whole', () => {
    fc.assert(
      fc.property(fc.uuid(), fc.uint8Array(), (lockToken, bytes) => {
        const groups = lockToken.split('-').map((group) => Buffer.from(group, 'hex'));
        for (const group of groups.slice(0, 3)) group.reverse();
        const body = Buffer.from(bytes);
        const amqp = rhea.message.encode({ body: rhea.message.data_section(body) });
        expect(openEnvelopes('test', [Buffer.concat([...groups, amqp])])).toMatchObject([
          { lockToken, message: { body } },
        ]);
      }),
      { seed: 6 },
    );
  });

  test.each([
    ['from 1', [1, 2, 3], [1, 2, 3]],
    ['from 0', [0, 1, 2], [1, 1, 2]],
  ])('a count %s is never taken for more deliveries than there were', (_name, sent, read) => {
    const envelopes = openEnvelopes('test', sent.map(envelope));
    expect(envelopes.map(({ message }) => message.deliveryCount)).toEqual(read);
  });
});

describe('a Deadletter request', () => {
  const { root } = protobuf.parse(`syntax = "proto3";
    message Text { string value = 1; }
    message Request { string token = 1; bytes properties = 2; Text reason = 3; Text description = 4; }`);
  const Request = root.lookupType('Request');
  const server = new Server();
  const client = new SettlementClient();
  const { argv } = process;
  let port;
  let received;

  beforeAll(async () => {
    const handle = ({ request }, answer) => answer(null, (received = request));
    server.register(
      '/Settlement/Deadletter',
      handle,
      () => Buffer.alloc(0),
      (bytes) => Request.decode(bytes),
      'unary',
    );
    port = await promisify(server.bindAsync.bind(server))(
      '127.0.0.1:0',
      ServerCredentials.createInsecure(),
    );
  });
  afterEach(() => {
    process.argv = argv;
    client.close();
  });
  afterAll(() => server.forceShutdown());

  test.each([
    ['--functions-uri', () => ['--workerId', 'w', '--functions-uri', `http://127.0.0.1:${port}/`]],
    ['--host and --port', () => ['--host', '127.0.0.1', '--port', String(port)]],
  ])('reaches the address in %s, and reads back whole', async (_name, args) => {
    process.argv = ['node', 'worker.js', ...args()];
    const text = fc.string({ unit: 'grapheme', maxLength: 4_096, size: 'max' });
    await fc.assert(
      fc.asyncProperty(text, text, async (reason, description) => {
        const properties = { attempts: 3, at: new Date(1e12) };
        await client.deadLetter('token', { type: 'dead-letter', reason, description, properties });
        expect([received.token, received.reason.value, received.description.value]).toEqual([
          'token',
          reason,
          description,
        ]);
        const map = new rhea.types.Reader(Buffer.from(received.properties)).read();
        expect(rhea.types.unwrap(map)).toEqual(properties);
      }),
      { seed: 6, numRuns: 15 },
    );
  });

  test('without an address it says what is missing', async () => {
    process.argv = ['node', 'worker.js'];
    await expect(client.complete('token')).rejects.toThrow(/--functions-uri/);
  });
});

describe("the host's answers", () => {
  const { root } = protobuf.parse(`syntax = "proto3";
    message Time { int64 seconds = 1; int32 nanos = 2; }
    message Renewed { Time lockedUntil = 1; }`);
  const { argv } = process;
  const client = new SettlementClient();
  let server;

  async function hostWith(method, handle, onPort = 0) {
    // The real host takes 100 calls at once.
    server = new Server({ 'grpc.max_concurrent_streams': 100 });
    server.register(`/Settlement/${method}`, handle, Buffer.from, Buffer.from, 'unary');
    const port = await promisify(server.bindAsync.bind(server))(
      `127.0.0.1:${onPort}`,
      ServerCredentials.createInsecure(),
    );
    process.argv = [`--functions-uri=http://127.0.0.1:${port}`];
    return port;
  }
  afterEach(() => {
    process.argv = argv;
    client.close();
    server.forceShutdown();
  });

  test("a session's new lock time is read", async () => {
    let response;
    await hostWith('RenewSessionLock', (_call, answer) => answer(null, response));
    const seconds = fc.integer({ min: 1, max: 253_402_300_799 });
    await fc.assert(
      fc.asyncProperty(fc.record({ seconds, nanos: fc.nat(999_999_999) }), async (lockedUntil) => {
        response = root.lookupType('Renewed').encode({ lockedUntil }).finish();
        expect(await client.renewSession('A')).toEqual(new Date(lockedUntil.seconds * 1_000));
      }),
      { seed: 6, numRuns: 30 },
    );
  });

  test('a host that cannot renew sessions is not taken to have lost the lock', async () => {
    await hostWith('Complete', () => {});
    expect((await client.renewSession('A')).getTime()).toBeGreaterThan(Date.now());
  });

  test.each([
    ['Complete', () => client.complete('é-1')],
    ['ReleaseSession', () => client.releaseSession('é-1')],
    ['RenewSessionLock', () => client.renewSession('é-1')],
  ])('%s has its id in field 1, and a deadline of 10 s', async (method, call) => {
    const calls = [];
    await hostWith(method, (received, answer) => {
      calls.push([received.request.toString('hex'), received.getDeadline()]);
      answer(null, [0x0a, 0]);
    });
    const before = Date.now();
    await call();
    const [[request, deadline]] = calls;
    expect(request).toBe('0a04c3a92d31');
    expect(deadline).toBeGreaterThanOrEqual(before + 10_000);
    expect(deadline).toBeLessThanOrEqual(Date.now() + 10_000);
  });

  test('a session that the host does not know has no lock, and other errors are thrown', async () => {
    let error = { code: status.FAILED_PRECONDITION, details: 'A not found.' };
    await hostWith('RenewSessionLock', (_call, answer) => answer(error));
    expect(await client.renewSession('A')).toBeUndefined();
    expect(await client.releaseSession('A')).toBe(false);
    error = { code: status.UNKNOWN, details: 'Gone, 100% — sorry. (SessionLockLost)' };
    await expect(client.renewSession('A')).rejects.toThrow(error.details);
  });

  test('an answer of more than 4 MB is refused', async () => {
    await hostWith('Complete', (_call, answer) => answer(null, Buffer.alloc(5_000_000)));
    await expect(client.complete('token')).rejects.toMatchObject({
      code: status.RESOURCE_EXHAUSTED,
    });
  });

  test("a large batch's dead letters all arrive", async () => {
    let count = 0;
    await hostWith('Deadletter', (_call, answer) => {
      count++;
      answer(null, []);
    });
    const fields = { reason: 'Large', description: 'x'.repeat(60_000), properties: {} };
    await Promise.all(Array.from({ length: 500 }, () => client.deadLetter('token', fields)));
    expect(count).toBe(500);
  });

  test('a proxy in the environment is not used', async () => {
    await hostWith('Complete', (_call, answer) => answer(null, []));
    const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const url = `http://127.0.0.1:${proxy.address().port}`;
    const env = jest.replaceProperty(process, 'env', { http_proxy: url, grpc_proxy: url });
    try {
      await expect(client.complete('token')).resolves.toBeUndefined();
    } finally {
      env.restore();
      proxy.close();
    }
  });

  test('a call fails if its connection drops, and the next one connects again', async () => {
    const port = await hostWith('Complete', () => server.forceShutdown());
    await expect(client.complete('token')).rejects.toThrow();
    await hostWith('Complete', (_call, answer) => answer(null, []), port);
    await expect(client.complete('token')).resolves.toBeUndefined();
  });

  test('a dead letter with no room for its description keeps its reason', async () => {
    const requests = [];
    await hostWith('Deadletter', ({ request }, answer) => {
      requests.push(String(request));
      if (request.length > 100) answer({ code: 2, details: 'Too large. (MessageSizeExceeded)' });
      else answer(null, []);
    });
    await client.deadLetter('token', {
      reason: 'PermanentError',
      description: 'x'.repeat(200),
      properties: {},
    });
    expect(requests).toEqual([
      expect.stringContaining('xxx'),
      expect.stringContaining('PermanentError'),
    ]);
  });
});
