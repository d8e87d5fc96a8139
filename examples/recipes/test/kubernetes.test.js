import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { startLocalBroker } from 'holdfast/testing';

const HOST = '127.0.0.1';
const program = fileURLToPath(new URL('../kubernetes.js', import.meta.url));

async function listening() {
  const server = createServer();
  await once(server.listen(0, HOST), 'listening');
  return server;
}

async function freePort() {
  const server = await listening();
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

// In real time, since it takes a process of its own to show that SIGTERM ends it.
test('on SIGTERM the worker finishes its message and exits', { timeout: 60_000 }, async (t) => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const warehouse = await listening();
  const PORT = await freePort();
  const WAREHOUSE_URL = `http://${HOST}:${warehouse.address().port}`;
  const env = { HOST, PORT, WAREHOUSE_URL, ServiceBus: broker.connectionString };
  const pod = spawn(process.execPath, [program], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(pod, 'exit');
  t.after(() => {
    pod.kill('SIGKILL');
    warehouse.close().closeAllConnections();
    return broker.close();
  });
  async function probeUntil(state) {
    for (; ; await sleep(20, undefined, { signal: t.signal })) {
      const response = await fetch(`http://${HOST}:${PORT}`).catch(() => undefined);
      if ((await response?.text()) === state) return response.status;
    }
  }

  assert.equal(await probeUntil('running'), 200);
  broker.send('orders', { body: { id: 'A' } });
  const [, response] = await once(warehouse, 'request');
  pod.kill('SIGTERM');
  assert.equal(await probeUntil('stopping'), 200);
  response.end();

  assert.deepEqual(await exited, [0, null]);
  assert.deepEqual(Object.values(broker.counts('orders')).filter(Boolean), []);
});

test('the manifest probes the port of the program, and outwaits its stop', () => {
  const code = readFileSync(program, 'utf8');
  const manifest = readFileSync(new URL('../kubernetes.yaml', import.meta.url), 'utf8');
  const numberAfter = (name, text) =>
    Number(text.match(`${name}\\W+([\\d_]+)`)[1].replaceAll('_', ''));

  assert.equal(numberAfter('port', manifest), numberAfter('PORT', code));
  const graceMs = numberAfter('terminationGracePeriodSeconds', manifest) * 1_000;
  assert.ok(graceMs > numberAfter('stopGraceMs', code));
});
