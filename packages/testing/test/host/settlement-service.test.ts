import { promisify } from 'node:util';

import { Client, credentials, status } from '@grpc/grpc-js';

import { SettlementService } from '../../src/host/service-bus/settlement-service';

// An app may settle through Microsoft's extension, whose client is @grpc/grpc-js.

const service = new SettlementService();
let client;

beforeAll(async () => {
  client = new Client(`127.0.0.1:${await service.listen()}`, credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
  });
});
afterAll(() => {
  client.close();
  service.close();
});

const call = (method, request) =>
  promisify(client.makeUnaryRequest.bind(client))(
    `/Settlement/${method}`,
    Buffer.from,
    Buffer.from,
    request,
  );

/** A field of fewer than 128 bytes. */
const field = (number, value) => [(number << 3) | 2, value.length, ...Buffer.from(value)];

test.each([
  ['Complete', [], { type: 'complete' }],
  ['Abandon', field(2, [0xc1, 1, 0]), { type: 'abandon' }],
  [
    'Deadletter',
    [
      ...field(2, [0xc1, 5, 2, 0xa1, 1, 0x61, 0x41]),
      ...field(3, field(1, 'why')),
      ...field(4, field(1, 'how')),
    ],
    { type: 'dead-letter', properties: { a: true }, reason: 'why', description: 'how' },
  ],
])('%s settles the message', async (method, fields, settlement) => {
  const settle = jest.fn(async () => {});
  service.settlers.set('token', settle);
  await call(method, [...field(1, 'token'), ...fields]);
  expect(settle.mock.calls).toEqual([[settlement]]);
});

test("a renewal gives the lock's end in whole seconds", async () => {
  service.sessions.set('A', { receiver: { renewSessionLock: async () => new Date(100_999) } });
  expect([...(await call('RenewSessionLock', field(1, 'A')))]).toEqual(field(1, [1 << 3, 100]));
});

test("the broker's reason is named in an error", async () => {
  const lost = Object.assign(new Error('Too late.'), { code: 'MessageLockLost' });
  service.settlers.set('token', () => Promise.reject(lost));
  await expect(call('Complete', field(1, 'token'))).rejects.toMatchObject({
    code: status.UNKNOWN,
    details: expect.stringMatching(/Too late.*\(MessageLockLost\)$/),
  });
});

test.each([
  ['an unknown token', 'Complete', field(1, 'other'), status.FAILED_PRECONDITION],
  ['an unknown method', 'Other', [], status.UNIMPLEMENTED],
  ['more than 4 MB', 'Complete', Buffer.alloc(5_000_000), status.RESOURCE_EXHAUSTED],
])('%s is refused', async (_name, method, request, code) => {
  await expect(call(method, request)).rejects.toMatchObject({ code });
});
