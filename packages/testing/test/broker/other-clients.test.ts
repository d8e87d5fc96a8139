// The Python SDK speaks AMQP in ways that the JavaScript SDK does not. These tests do the same with rhea alone.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';

import rhea from 'rhea';
import frames from 'rhea/lib/frames.js';

import { localBroker, noRenewal, NOTHING, receive } from './setup';

const connections = [];
afterEach(() => connections.splice(0).forEach((connection) => connection.close()));

const nameOf = ({ constructor }) => constructor.descriptor.symbolic.split(':')[1];

function framesIn(bytes) {
  const found = [];
  for (let at = 0; at + 8 <= bytes.length;) {
    const isHeader = bytes.toString('latin1', at, at + 4) === 'AMQP';
    const size = isHeader ? 8 : bytes.readUInt32BE(at);
    if (size > 8) found.push(frames.read_frame(bytes.subarray(at, at + size)).performative);
    at += size;
  }
  return found;
}

async function bareClient(options) {
  const { broker, client } = await localBroker(options);
  const chunks = [];
  const connection = rhea.create_container().connect({
    username: 'anonymous',
    reconnect: false,
    connection_details: () => ({
      host: '127.0.0.1',
      port: broker.port,
      connect: (port, host, _options, onConnect) =>
        connect(port, host, onConnect).on('data', (chunk) => chunks.push(chunk)),
    }),
  });
  connection.on('disconnected', () => {});
  connections.push(connection);

  async function request(address, application_properties, body) {
    const session = connection.create_session();
    session.begin();
    const replies = session.open_receiver(address);
    const requests = session.open_sender(address);
    await once(requests, 'sendable');
    requests.send({ message_id: 1, application_properties, body });
    return (await once(replies, 'message'))[0].message;
  }

  function putToken(path, key = /SharedAccessKey=([^;]+)/.exec(broker.connectionString)[1]) {
    const name = `sb://127.0.0.1:${broker.port}/${path}`;
    const [resource, expiry] = [encodeURIComponent(name), Math.floor(Date.now() / 1_000) + 600];
    const signature = createHmac('sha256', key).update(`${resource}\n${expiry}`).digest('base64');
    const token = `SharedAccessSignature sr=${resource}&sig=${encodeURIComponent(signature)}&se=${expiry}&skn=RootManageSharedAccessKey`;
    return request('$cbs', { operation: 'put-token', name }, token);
  }

  const manage = (operation, body, entity = 'orders') =>
    request(`${entity}/$management`, { operation: `com.microsoft:${operation}` }, body);
  const uri = (path) => `amqps://127.0.0.1:${broker.port}/${path}`;
  const written = () => framesIn(Buffer.concat(chunks));
  return { broker, client, connection, putToken, manage, uri, written };
}

const peekOne = { 'from-sequence-number': 0, 'message-count': 1 };

test('the token service answers under the names with hyphens', async () => {
  const { putToken } = await bareClient();

  expect((await putToken('orders')).application_properties).toEqual({
    'status-code': 202,
    'status-description': 'OK',
  });
  expect((await putToken('orders', 'wrong')).application_properties).toMatchObject({
    'status-code': 401,
    'error-condition': 'amqp:unauthorized-access',
  });
});

test("an entity's token covers its management, and no other entity's", async () => {
  const { putToken, manage } = await bareClient({ queues: { orders: {}, 'orders/eu': {} } });
  await putToken('orders');
  const statusOf = async (entity) =>
    (await manage('peek-message', peekOne, entity)).application_properties.statusCode;

  expect(await statusOf('orders')).toBe(204);
  expect(await statusOf('orders/$DeadLetterQueue')).toBe(204);
  expect(await statusOf('orders/eu')).toBe(401);
});

test('a link may be addressed by a whole URI, which a session echoes', async () => {
  const { connection, putToken, uri } = await bareClient({
    queues: { orders: { requiresSession: true } },
  });
  await putToken('orders');
  const sender = connection.open_sender(uri('orders'));
  await once(sender, 'sendable');
  sender.send({ body: 'a', group_id: 'one' });

  const filter = { 'com.microsoft:session-filter': 'one' };
  const receiver = connection.open_receiver({ source: { address: uri('orders'), filter } });

  expect((await once(receiver, 'message'))[0].message.body).toBe('a');
  expect(receiver.source.address).toBe(uri('orders'));
});

test('every frame and error has all of its fields', async () => {
  const { connection, putToken, written } = await bareClient();
  await putToken('orders');
  await once(connection.open_sender('missing'), 'sender_error');
  const session = connection.create_session();
  session.begin();
  await once(session, 'session_open');
  session.end();
  await once(session, 'session_close');
  connection.close();
  await once(connection, 'connection_close');

  const counts = new Set(written().map((frame) => `${nameOf(frame)} ${frame.value.length}`));
  expect([...counts].sort()).toEqual([
    'attach 14',
    'begin 8',
    'close 1',
    'detach 3',
    'disposition 6',
    'end 1',
    'flow 11',
    'open 10',
    'sasl_mechanisms 1',
    'sasl_outcome 2',
    'transfer 11',
  ]);
  const first = (name) => written().find((frame) => nameOf(frame) === name);
  expect(first('detach').value[2].value).toHaveLength(3);
  // The limits on channels and handles, with which the Python SDK computes.
  expect([first('open').value[3].value, first('begin').value[4].value]).not.toContain(null);
});

test('MSSBCBS is offered, and a request is confirmed before it is answered', async () => {
  const { putToken, written } = await bareClient();
  await putToken('orders');

  expect(written()[0].sasl_server_mechanisms).toContain('MSSBCBS');
  expect(written().map(nameOf).slice(-2)).toEqual(['disposition', 'transfer']);
});

test('a deferred message carries its lock token, and a token that is none is refused', async () => {
  const { broker, client, putToken, manage } = await bareClient();
  broker.send('orders', { body: 1 });
  const receiver = client.createReceiver('orders', noRenewal);
  await receiver.deferMessage((await receive(receiver))[0]);
  await putToken('orders');

  const { body } = await manage('receive-by-sequence-number', {
    'sequence-numbers': [1],
    'receiver-settle-mode': 1,
  });
  const { delivery_annotations } = rhea.message.decode(body.messages[0].message);
  const complete = async (token) => {
    const fields = { 'disposition-status': 'completed', 'lock-tokens': [token] };
    return (await manage('update-disposition', fields)).application_properties.statusCode;
  };

  expect(await complete(null)).toBe(400);
  expect(await complete(delivery_annotations['x-opt-lock-token'])).toBe(200);
  expect(broker.counts('orders')).toEqual(NOTHING);
});
