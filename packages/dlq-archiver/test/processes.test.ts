import { execFile } from 'node:child_process';
import path from 'node:path';

import { eventually } from '@holdfast/test-support';

import { numbered, useBench } from './support/bench';

const bench = useBench();

/** `finished` gives the result, or the signal that ended the process. */
function start(call, options) {
  const table = { connection: bench.proxy.connectionString, tableName: bench.tableName };
  const job = JSON.stringify({ call, table, connection: bench.connection, ...options });
  let child;
  const finished = new Promise((resolve, reject) => {
    child = execFile(
      process.execPath,
      [path.join(__dirname, 'support/child.js'), job],
      (error, output) => {
        if (!error) resolve(JSON.parse(output.trimEnd().split('\n').at(-1)));
        else if (error.signal) resolve(error.signal);
        else reject(error);
      },
    );
  });
  return { child, finished };
}

/** Kills the process at its `nth` transaction that holds `text`, before or after the table has it. */
async function killAt({ child, finished }, { text, nth, isWritten }) {
  bench.proxy.intercept = async ({ isBatch, body, pass }, response) => {
    if (!isBatch || !body.includes(text) || --nth !== 0) return false;
    if (isWritten) (await pass()).resume();
    child.kill('SIGKILL');
    await finished;
    return response.end();
  };
  expect(await finished).toBe('SIGKILL');
  bench.proxy.comeBack();
}

test.each([false, true])(
  'an archiver that is killed (its write stored: %s) loses and doubles nothing',
  async (isWritten) => {
    await bench.deadLetter(numbered(200));
    const { connectionsOpen } = bench.broker.stats();
    await killAt(start('drainDeadLetters', { queueName: 'orders' }), {
      text: 'data0',
      nth: 2,
      isWritten,
    });
    expect(bench.deadLettered()).toBeGreaterThan(0);
    // Until the broker has seen it go, the dead process could be handed the letters again.
    await eventually(() => expect(bench.broker.stats()).toMatchObject({ connectionsOpen }));
    bench.broker.expireLocks('orders');

    await Promise.all(
      [1, 2].map(() => start('drainDeadLetters', { queueName: 'orders' }).finished),
    );

    expect(bench.deadLettered()).toBe(0);
    expect((await bench.entries()).map(({ messageId }) => messageId)).toEqual(
      numbered(200).map(({ messageId }) => messageId),
    );
  },
);

test.each([
  ['after claiming', { text: 'claimedUntil', nth: 3, isWritten: true }, 0],
  ['after sending', { text: 'replayedAt', nth: 2, isWritten: false }, 25],
])(
  'what a replay held when killed %s is sent once its lease lapses, under the same id',
  async (_when, moment, repeats) => {
    await bench.archived(numbered(100));
    const options = { canary: 0, ratePerSecond: 100, leaseMs: 4_000 };
    await killAt(start('replay', options), moment);
    const claimed = (await bench.entries()).filter(({ claimedUntil }) => claimedUntil);
    expect(claimed).toHaveLength(25);

    await eventually(async () => expect((await bench.replay({ canary: 0 })).matched).toBe(0));

    const copies = await bench.peek();
    expect(copies).toHaveLength(100 + repeats);
    expect(new Set(copies.map(({ messageId }) => messageId)).size).toBe(100);
    const takenOver = await bench.entries({ id: claimed.map(({ id }) => id) });
    for (const { replayedAt } of takenOver)
      expect(+replayedAt).toBeGreaterThanOrEqual(+claimed[0].claimedUntil);
  },
);

test('three processes replaying at once send each record once', async () => {
  await bench.archived(numbered(200));

  const results = await Promise.all(
    [1, 2, 3].map(() => start('replay', { canary: 0, ratePerSecond: 100 }).finished),
  );

  expect(results.reduce((sum, { sent }) => sum + sent, 0)).toBe(200);
  expect(await bench.peek()).toHaveLength(200);
});
