import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { PermanentError, TransientError } from '@holdfast/policies';

import { paths } from '../contract/paths';
import { answers, order, type Handler } from './rig';

const CLI = path.join(__dirname, '../../../dist/cli.js');
const UNKNOWN = { reason: 'OutcomeUnknown' };

const twoSteps: Handler = async ({ once }, charge) => {
  await once('reserve', () => 'r_1');
  await once('charge', ({ signal }) => charge(signal));
};

describe.each(
  paths.filter(({ name }) => /^((storage )?(worker|trigger)|session worker)$/.test(name)),
)('$name', (route) => {
  test('a replay keeps the key, and does not repeat a finished step', async () => {
    let isFixed = false;
    const app = await order(route, async (context, charge) => {
      await twoSteps(context, charge);
      if (!isFixed) throw new PermanentError('There is no template.');
    });
    await app.ended('PermanentError');
    isFixed = true;
    await app.drain();
    await app.replay();
    await app.ended('PermanentError', 'complete');
    expect(app.api.charges).toBe(1);
    expect(app.keys[1]).toBe(app.keys[0]);
  });

  test('only a replay that names OutcomeUnknown runs a step in doubt, and each time once', async () => {
    const app = await order(route, twoSteps, {
      answers: [answers.losesAnswer, answers.losesAnswer],
    });
    await app.ended('OutcomeUnknown');
    await app.drain();
    expect(await app.replay()).toMatchObject({ sent: 0, outcomeUnknown: 1 });

    await app.replay(UNKNOWN);
    await app.ended('OutcomeUnknown', 'OutcomeUnknown');
    expect(app.api.charges).toBe(2);

    // The same record again, as after a replay that died before it could mark it.
    await app.replay({ ...UNKNOWN, status: 'replayed' });
    await app.ended('OutcomeUnknown', 'OutcomeUnknown', 'OutcomeUnknown');
    expect(app.api.charges).toBe(2);

    // Two records of one message.
    await app.drain();
    expect(await app.replay(UNKNOWN)).toMatchObject({ sent: 2 });
    await app.ended(...Array(3).fill('OutcomeUnknown'), 'complete', 'complete');
    expect(app.api.charges).toBe(3);
  });

  test("the operator's permission lasts through a retry before the step", async () => {
    let runs = 0;
    const app = await order(
      route,
      (context, charge) => {
        if (++runs === 2) throw new TransientError('The stock service is down.');
        return twoSteps(context, charge);
      },
      { answers: [answers.losesAnswer] },
    );
    await app.ended('OutcomeUnknown');
    await app.drain();
    await app.replay(UNKNOWN);
    await app.ended('OutcomeUnknown', 'complete');
    expect(app.api.charges).toBe(2);
  });

  test('a step that is marked finished is not run by the replay', async () => {
    const app = await order(route, twoSteps, { answers: [answers.losesAnswer] });
    await app.ended('OutcomeUnknown');
    await app.drain();
    for await (const { id } of app.archive.list()) {
      const [, charge] = await app.archive.steps(id, app.inbox);
      await app.inbox.markFinished(charge.id, 'ch_1');
    }
    await app.replay(UNKNOWN);
    await app.ended('OutcomeUnknown', 'complete');
    expect(app.api.charges).toBe(1);
  });

  test.each([undefined, (body) => `order ${body}`])(
    'dlq show names the steps (%#)',
    async (idempotencyKey) => {
      const app = await order(route, twoSteps, {
        answers: [answers.losesAnswer],
        options: { idempotencyKey },
      });
      await app.ended('OutcomeUnknown');
      await app.drain();
      const { value: entry } = await app.archive.list()[Symbol.asyncIterator]().next();
      const flags = ['--storage', app.table.connectionString, '--table', app.archiveTable];
      const { stdout } = await promisify(execFile)(process.execPath, [
        CLI,
        'dlq',
        'show',
        entry.id,
        ...flags,
      ]);
      expect(stdout).toMatch(
        /Steps\n +reserve: finished.*\n +charge: IN DOUBT.*\n.*\n +Step id: [\da-f-]{49}\n +Ask the API/,
      );
    },
  );
});

const [worker] = paths;

test('triage never runs a step in doubt, even when told to retry', async () => {
  const app = await order(worker, twoSteps, { answers: [answers.losesAnswer] });
  await app.ended('OutcomeUnknown');
  await app.drain({
    triage: ({ roundTrips }) =>
      roundTrips === 0 ? { action: 'retry', despite: 'OutcomeUnknown' } : { action: 'archive' },
  });
  await app.ended('OutcomeUnknown', 'OutcomeUnknown');
  expect(app.api.charges).toBe(1);
});

test.each([
  ['worker', 'once needs the inbox option'],
  ['trigger', 'AzureWebJobsStorage'],
])('a %s without an inbox says what is missing, and spends no attempt', async (name, advice) => {
  const route = paths.find((one) => one.name === name);
  const app = await order(route, twoSteps, { withoutInbox: true });
  await app.until(() => expect(app.outcomes.length).toBeGreaterThanOrEqual(3));
  expect(app.outcomes.slice(0, 3)).toMatchObject(Array(3).fill({ action: 'park', attempt: 1 }));
  expect(JSON.stringify(app.lines)).toContain(advice);
  expect(app.api.charges).toBe(0);
});

test('an inbox that forgets before the retries end is refused', async () => {
  const options = { retry: { maxAgeMs: 100 * 86_400_000 } };
  await expect(order(worker, twoSteps, { options })).rejects.toThrow(
    "the inbox's keepMs must be more than retry.maxAgeMs",
  );
});
