import { PermanentError, TransientError } from '@holdfast/policies';

import { paths } from '../contract/paths';
import { answers, order } from './rig';

// The tests share an inbox.
const ownKey = (prefix) => ({ idempotencyKey: (body) => `${prefix} ${body}` });

describe.each(
  paths.filter(({ name }) => /^((storage )?(worker|trigger)|session worker)$/.test(name)),
)('$name', (route) => {
  test.each([
    ['the default key', undefined],
    ['a key made of the edited field', ownKey(route.name)],
  ])('with %s, no finished step runs again after two edits and a retry', async (_key, options) => {
    const ran = [];
    let hasRetried = false;
    const app = await order(
      route,
      async ({ once, message }, charge) => {
        const body = String(message.body);
        await once('charge', ({ signal }) => charge(signal));
        if (Number(body) < 1_000) throw new PermanentError('There is no such address.');
        if (!hasRetried && (hasRetried = true)) throw new TransientError('Busy.');
        await once('label', () => ran.push(`label ${body}`));
        if (body === '1001') throw new PermanentError('There is no such template.');
        await once('mail', () => ran.push(`mail ${body}`));
      },
      { options },
    );
    async function archived() {
      await app.drain();
      for await (const { id } of app.archive.list({ status: 'archived' })) return id;
    }

    await app.ended('PermanentError');
    await app.replay({ id: await archived() }, { body: '1001' });
    await app.ended('PermanentError', 'PermanentError');
    const id = await archived();
    const steps = await app.archive.steps(id, app.inbox);
    await app.replay({ id }, { body: '1002' });
    await app.ended('PermanentError', 'PermanentError', 'complete');

    expect(app.api.charges).toBe(1);
    expect(ran).toEqual(['label 1001', 'mail 1002']);
    expect(steps.map(({ name }) => name)).toEqual(['charge', 'label']);
    expect(new Set(app.keys).size).toBe(options ? 3 : 1);
  });
});

test('a step in doubt stays in doubt under an edited key, until it is marked', async () => {
  const results = [];
  const app = await order(
    paths.find(({ name }) => name === 'worker'),
    async ({ once }, charge) => results.push(await once('charge', ({ signal }) => charge(signal))),
    { answers: [answers.losesAnswer], options: ownKey('in doubt') },
  );
  await app.ended('OutcomeUnknown');
  await app.drain();
  const { value: record } = await app.archive.list().next();
  expect(await app.replay({ id: record.id }, { body: '1001' })).toMatchObject({
    outcomeUnknown: 1,
  });

  const [step] = await app.archive.steps(record.id, app.inbox);
  await app.inbox.markFinished(step.id, 'ch_9');
  await app.replay({ id: record.id, reason: 'OutcomeUnknown' }, { body: '1001' });

  await app.ended('OutcomeUnknown', 'complete');
  expect([app.api.charges, results]).toEqual([1, ['ch_9']]);
});
