import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';

const closers = [];

afterAll(() => Promise.all(closers.map((close) => close())));

async function listen(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  closers.push(async () => {
    for (const socket of sockets) socket.destroy();
    await once(server.close(), 'close');
  });
  return server.address().port;
}

/** The port of a TCP server that calls `answer` with each chunk that it receives. */
export const tcpServer = (answer, greeting?) =>
  listen(
    createServer((socket) => {
      if (greeting) socket.write(greeting);
      socket.on('data', (chunk) => answer(socket, chunk));
    }),
  );

export const silentServer = () => tcpServer(() => undefined);

/** A port that refuses connections. One end of an open connection holds it, so nobody else can. */
export async function refusingPort() {
  const holder = connect({
    port: await silentServer(),
    host: '127.0.0.1',
    localAddress: '127.0.0.1',
  });
  await once(
    holder.on('error', () => undefined),
    'connect',
  );
  return holder.localPort;
}

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const length = body.length < 128 ? [body.length] : [0x81, body.length];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

/** The least X.509 certificate there is, so that no key has to be checked in. */
function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const ed25519 = der(0x30, der(0x06, [0x2b, 0x65, 0x70]));
  const commonName = der(0x30, der(0x06, [0x55, 0x04, 0x03]), der(0x0c, 'a'));
  const name = der(0x30, der(0x31, commonName));
  const validity = der(0x30, der(0x17, '200101000000Z'), der(0x17, '491231000000Z'));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const signed = der(0x30, der(0x02, [1]), ed25519, name, validity, name, key);
  const certificate = der(0x30, signed, ed25519, der(0x03, [0], sign(null, signed, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: `-----BEGIN CERTIFICATE-----\n${certificate.toString('base64')}\n-----END CERTIFICATE-----`,
  };
}

export const selfSignedServer = () => listen(createTlsServer(selfSigned()));

/** Passes traffic on to a port until `cut` is called. */
export async function relayTo(target) {
  const clients = [];
  const relay = createServer((client) => {
    const upstream = connect(target, '127.0.0.1').on('error', () => undefined);
    clients.push(client.on('close', () => upstream.destroy()));
    client.pipe(upstream).pipe(client);
  });
  return { port: await listen(relay), cut: () => clients.forEach((client) => client.destroy()) };
}
