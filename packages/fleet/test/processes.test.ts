import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import path from 'node:path';

import { CircuitAdmin } from '@holdfast/fleet';
import { eventually, startAzurite, startHttpServer } from '@holdfast/test-support';

test('processes on one table open, probe and close as one, and obey an operator', async () => {
  const azurite = await startAzurite();
  const admin = new CircuitAdmin({ connection: azurite.connectionString, tableName: 'processes' });
  let answer: (response: ServerResponse, pid: number) => unknown = (response) => response.end();
  const api = await startHttpServer(({ url }, response) => answer(response, Number(url?.slice(1))));
  const reports = new Map<ChildProcess, { result: string; state: string }[]>();

  function startInstance() {
    const env = { API_URL: api.url, TABLES: azurite.connectionString, TABLE_NAME: 'processes' };
    const child = fork(path.join(__dirname, 'instance.js'), { env, execArgv: [] });
    reports.set(child, []);
    return child.on('message', (report) => reports.get(child)?.push(report as never));
  }
  async function kill(child: ChildProcess) {
    reports.delete(child);
    child.kill('SIGKILL');
    await once(child, 'exit');
  }
  const allReport = (expected: object) =>
    eventually(() => {
      for (const its of reports.values()) expect(its.at(-1)).toMatchObject(expected);
    }, 30_000);

  try {
    const [first] = [startInstance(), startInstance(), startInstance()];
    await allReport({ result: 'ok' });

    // Only the first is failed. The others can learn of it from the table alone.
    for (const its of reports.values()) its.length = 0;
    answer = (response, pid) => response.writeHead(pid === first!.pid ? 503 : 200).end();
    await eventually(() => {
      for (const its of reports.values())
        expect(its.map(({ result }) => result)).toContain('CircuitOpenError');
    });

    // With all failed and the circuit open, the API starts to hold calls: each is a probe under way.
    answer = (response) => response.writeHead(503).end();
    await eventually(async () => expect(await admin.list()).toMatchObject([{ state: 'open' }]));
    await allReport({ result: 'CircuitOpenError' });
    const held: { pid: number; at: number }[] = [];
    answer = (_response, pid) => held.push({ pid, at: performance.now() });

    await eventually(() => expect(held).not.toHaveLength(0));
    await kill([...reports.keys()].find(({ pid }) => pid === held[0]!.pid)!);
    await eventually(() => expect(held.length).toBeGreaterThan(1));
    answer = (response) => response.end();
    expect(held).toHaveLength(2);
    expect(held[1]!.at - held[0]!.at).toBeGreaterThan(1_500);
    await kill([...reports.keys()].find(({ pid }) => pid === held[1]!.pid)!);
    await allReport({ result: 'ok', state: 'closed' });

    await admin.isolate('payments');
    await allReport({ state: 'isolated' });
    const newcomer = startInstance();
    await allReport({ state: 'isolated' });
    expect(reports.get(newcomer)![0]!.result).toBe('CircuitOpenError');

    await admin.isolate('payments', 500);
    await allReport({ result: 'ok', state: 'closed' });
  } finally {
    await Promise.all([...reports.keys()].map(kill));
    await api.close();
    await azurite.close();
  }
}, 120_000);
