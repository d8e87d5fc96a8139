import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { ServiceBusClient } from '@azure/service-bus';
import { systemClock } from '@holdfast/core';
import { eventually } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

const PROGRAM = path.join(__dirname, 'programs', 'dies-on-a-session-message.js');
const SESSIONS = { A: ['A1', 'fatal', 'A3', 'A4'], B: ['B1', 'B2', 'B3'], C: ['C1', 'C2', 'C3'] };

const cases = ['worker', 'trigger', 'batch trigger'].flatMap((name) =>
  (['lapse', 'release'] as const).map((lostSessions) => [name, lostSessions] as const),
);

test.concurrent.each(cases)(
  'a message that kills its %s is dead-lettered alone (lost sessions: %s)',
  async (name, lostSessions) => {
    // Sent a minute ago, so that the test need not wait for the messages to grow old.
    let behindMs = 60_000;
    const clock = { ...systemClock, now: () => Date.now() - behindMs };
    const queues = { orders: { requiresSession: true } };
    const broker = await startLocalBroker({ clock, lostSessions, queues });
    const client = new ServiceBusClient(broker.connectionString);
    const folder = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
    const runsFile = path.join(folder, 'runs');
    let running: ChildProcess | undefined;
    async function restart(): Promise<void> {
      // Until the broker has seen the connection end, it would lock sessions for the dead process.
      await eventually(() => expect(broker.stats().connectionsOpen).toBe(1));
      if (lostSessions === 'lapse') broker.expireLocks('orders');
      const args = [PROGRAM, name, broker.connectionString, runsFile];
      running = spawn(process.execPath, args, { stdio: 'ignore' }).once('exit', restart);
    }
    try {
      for (const [sessionId, names] of Object.entries(SESSIONS))
        await client
          .createSender('orders')
          .sendMessages(names.map((body) => ({ sessionId, body })));
      behindMs = 0;
      await restart();
      await eventually(
        () => expect(broker.counts('orders')).toMatchObject({ active: 0, locked: 0 }),
        110_000,
      );

      const letters = await client.createReceiver('orders/$DeadLetterQueue').peekMessages(20);
      expect(letters).toMatchObject([{ body: 'fatal', deadLetterReason: 'RetriesExhausted' }]);
      const runs = readFileSync(runsFile, 'utf8').trim().split('\n');
      for (const names of Object.values(SESSIONS)) {
        const own = runs.filter((run) => names.includes(run));
        expect([...new Set(own)]).toEqual(names);
        expect(own.at(-1)).toBe(names.at(-1));
      }
      expect(runs.filter((run) => run === 'fatal').length).toBeLessThanOrEqual(7);
    } finally {
      running?.off('exit', restart).kill();
      await client.close();
      await broker.close();
      rmSync(folder, { recursive: true });
    }
  },
  120_000,
);
