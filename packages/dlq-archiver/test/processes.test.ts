import { execFile } from 'node:child_process';
import path from 'node:path';

import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

/** `finished` gives the result, or the signal that ended the process. */
function start(call, options) {
  const table = { connection: fixture.proxy.connectionString, tableName: fixture.tableName };
  const job = JSON.stringify({ call, table, connection: fixture.connection, ...options });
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
  fixture.proxy.intercept = async ({ isBatch, body, pass }, response) => {
    if (!isBatch || !body.includes(text) || --nth !== 0) return false;
    if (isWritten) (await pass()).resume();
    child.kill('SIGKILL');
    await finished;
    return response.end();
  };
  expect(await finished).toBe('SIGKILL');
  fixture.proxy.comeBack();
}

test.each([false, true])(
  'an archiver that is killed (its write stored: %s) loses and doubles nothing',
  async (isWritten) => {
    await fixture.deadLetter(numbered(200));
    const { connectionsOpen } = fixture.broker.stats();
    await killAt(start('drainDeadLetters', { queueName: 'orders' }), {
      text: 'data0',
      nth: 2,
      isWritten,
    });
    expect(fixture.deadLettered()).toBeGreaterThan(0);
    // Until the broker has seen it go, the dead process could be handed the letters again.
    await eventually(() => expect(fixture.broker.stats()).toMatchObject({ connectionsOpen }));
    fixture.broker.expireLocks('orders');

    await Promise.all(
      [1, 2].map(() => start('drainDeadLetters', { queueName: 'orders' }).finished),
    );

    expect(fixture.deadLettered()).toBe(0);
    expect((await fixture.entries()).map(({ messageId }) => messageId)).toEqual(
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
    await fixture.archived(numbered(100));
    const options = { canary: 0, ratePerSecond: 100, leaseMs: 4_000 };
    await killAt(start('replay', options), moment);
    const claimed = (await fixture.entries()).filter(({ claimedUntil }) => claimedUntil);
    expect(claimed).toHaveLength(25);

    await eventually(async () => expect((await fixture.replay({ canary: 0 })).matched).toBe(0));

    const copies = await fixture.peek();
    expect(copies).toHaveLength(100 + repeats);
    expect(new Set(copies.map(({ messageId }) => messageId)).size).toBe(100);
    const takenOver = await fixture.entries({ id: claimed.map(({ id }) => id) });
    for (const { replayedAt } of takenOver)
      expect(+replayedAt).toBeGreaterThanOrEqual(+claimed[0].claimedUntil);
  },
);

test('three processes replaying at once send each record once', async () => {
  await fixture.archived(numbered(200));

  const results = await Promise.all(
    [1, 2, 3].map(() => start('replay', { canary: 0, ratePerSecond: 100 }).finished),
  );

  expect(results.reduce((sum, { sent }) => sum + sent, 0)).toBe(200);
  expect(await fixture.peek()).toHaveLength(200);
});
