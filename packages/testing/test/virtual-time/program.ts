// Runs in a process of its own, since virtual time governs all of one.
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { startVirtualTime } from '../../src/virtual-time';

const HOUR = 3_600_000;

async function timers(): Promise<string[]> {
  const fired: string[] = [];
  const note = (what: string) => fired.push(`${what} ${Date.now()}`);
  setTimeout(note, 30, 'late');
  setTimeout(() => Promise.resolve('promise').then(note), 10);
  setTimeout(() => (note('same moment'), clearTimeout(cancelled)), 10);
  const cancelled = setTimeout(note, 10, 'cancelled');
  const refreshed = setTimeout(note, 25, 'refreshed');
  setTimeout(() => refreshed.refresh(), 15);
  const interval = setInterval(note, 22, 'interval');
  await sleep(HOUR, undefined, { signal: AbortSignal.timeout(50) }).catch(({ name }) => note(name));
  clearInterval(interval);
  await sleep(HOUR);
  return fired;
}

/** How long a large answer takes, when a timer is always due and the server waits for an hour. */
async function request(): Promise<object> {
  const server = createServer((_request, response) => {
    setTimeout(() => response.end('x'.repeat(5_000_000)), HOUR);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const ticker = setInterval(() => {}, 1_000);
  const startedAt = performance.now();
  const { port } = server.address() as AddressInfo;
  const [response] = await once(get({ host: '127.0.0.1', port, agent: false }), 'response');
  const { length } = await text(response);
  clearInterval(ticker);
  server.close();
  return { length, tookMs: performance.now() - startedAt };
}

async function main(): Promise<void> {
  const time = startVirtualTime({ startAt: 0 });
  time.advance(Infinity).catch(() => {});
  const seen = { timers: await timers(), request: await request(), date: new Date() };
  time.stop();
  await sleep(1);
  console.log(JSON.stringify({ ...seen, afterStop: Date.now() }));
}

void main();
