import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import { promisify } from 'node:util';

import { parseServiceBusConnectionString, ServiceBusClient } from '@azure/service-bus';
import { startLocalBroker } from '@holdfast/testing';
import { generate } from 'selfsigned';

/** The local broker knows no Entra ID, so the credential's token is a signature that it accepts. */
function tokenFor(connectionString) {
  const { sharedAccessKeyName, sharedAccessKey } =
    parseServiceBusConnectionString(connectionString);
  const resource = encodeURIComponent('sb://127.0.0.1/');
  const expiry = Math.floor(Date.now() / 1_000) + 3_600;
  const signature = createHmac('sha256', sharedAccessKey)
    .update(`${resource}\n${expiry}`)
    .digest('base64');
  return `SharedAccessSignature sr=${resource}&sig=${encodeURIComponent(signature)}&se=${expiry}&skn=${sharedAccessKeyName}`;
}

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return String(server.address().port);
}

// The SDKs insist on TLS with a credential, and Node reads extra authorities only when it starts.
test('{ endpoint, credential } reaches a queue and a table over TLS', async () => {
  const altNames = [{ type: 7, ip: '127.0.0.1' }];
  const { private: key, cert } = generate([{ name: 'commonName', value: 'loopback' }], {
    keySize: 2_048,
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
  const authority = path.join(directory, 'authority.pem');
  writeFileSync(authority, cert);

  const broker = await startLocalBroker({ queues: { orders: {} } });
  const client = new ServiceBusClient(broker.connectionString);
  await client.createSender('orders').sendMessages({ body: 'hello' });
  await client.close();
  const bus = tls.createServer({ key, cert }, (socket) =>
    pipeline(socket, connect(broker.port, '127.0.0.1'), socket, () => undefined),
  );
  const authorizations = [];
  const table = https.createServer({ key, cert }, (request, response) => {
    authorizations.push(request.headers.authorization);
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });

  try {
    const token = tokenFor(broker.connectionString);
    const args = [
      path.join(__dirname, 'programs/with-credential.js'),
      await portOf(bus),
      await portOf(table),
      token,
    ];
    const { stdout } = await promisify(execFile)(process.execPath, args, {
      env: { NODE_EXTRA_CA_CERTS: authority },
    });
    expect(stdout).toBe('hello\n');
    expect(broker.stats().completed).toBe(1);
    expect(authorizations).toEqual([`Bearer ${token}`]);
  } finally {
    bus.close();
    table.close();
    await broker.close();
    rmSync(directory, { recursive: true });
  }
});
