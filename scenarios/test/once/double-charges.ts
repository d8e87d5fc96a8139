// The ways in which a customer could be charged twice, on the recipe in the docs.
import { setTimeout as sleep } from 'node:timers/promises';

import { compose, constant, retry, timeout, TransientError } from '@holdfast/policies';
import { deferred, hang } from '@holdfast/test-support';

import type { Path } from '../contract/paths';
import { answers, order, payments, type Handler } from './rig';

const withSignal: Handler = ({ signal }, charge) => charge(signal);
const withoutSignal: Handler = (_context, charge) => charge();
const inStep: Handler = ({ once }, charge) => once('charge', ({ signal }) => charge(signal));
const inDeafStep: Handler = ({ once }, charge) => once('charge', () => charge());
const swallowing: Handler = ({ signal }, charge) => charge(signal).catch(() => {});

const plain = retry({ backoff: constant({ delayMs: 0 }) });
const impatient = compose(plain, timeout({ ms: 200 }));

/** Handlers that would charge again after an answer that leaves doubt. None passes a signal on. */
const repeaters: Record<string, Handler> = {
  'the policy alone': withoutSignal,
  'a retry around it': (_context, charge) => plain.execute(() => charge()),
  'a retry inside it': (_context, _charge, post) =>
    payments.execute(() => plain.execute(() => post())),
  'a retry inside a step': ({ once }, _charge, post) =>
    once('charge', () => plain.execute(() => post())),
  'an error in place of the real one': (_context, charge) =>
    charge().catch(() => Promise.reject(new TransientError('The payment failed.'))),
};

export function describeDoubleCharges(path: Path): void {
  const isWorker = path.heldBy === 'worker';

  describe(path.name, () => {
    test.each(Object.entries({ withSignal, withoutSignal, swallowing, inStep }))(
      'a charge that a stop cuts short is an unknown outcome: %s',
      async (_, handler) => {
        const app = await order(path, handler, { answers: [answers.hangs] });
        await app.charged();
        await app.stop();
        await app.ended('OutcomeUnknown');
        expect(await app.queue.deadLetters()).toHaveLength(1);
        expect(app.api.charges).toBe(1);
      },
    );

    test('so is a step that ignores the stop, once its lease has run out', async () => {
      const app = await order(path, inDeafStep, { answers: [answers.hangs], leaseMs: 1_500 });
      await app.charged();
      await app.stop();
      await app.startAgain();
      await app.ended('OutcomeUnknown');
      expect(app.api.charges).toBe(1);
    });

    test('so is a charge that its caller stops waiting for', async () => {
      const app = await order(path, (_context, charge) => impatient.execute(() => charge()), {
        answers: [answers.hangs],
      });
      await app.ended('OutcomeUnknown');
      expect(app.api.charges).toBe(1);
    });

    if (!isWorker) {
      test.each(Object.entries({ withoutSignal, inStep }))(
        "so is one that the function's time limit cuts short: %s",
        async (_, handler) => {
          const app = await order(path, handler, {
            answers: [answers.hangs],
            functionTimeout: '00:00:03',
          });
          await app.ended('OutcomeUnknown');
          expect(app.api.charges).toBe(1);
        },
      );
    }

    test('a stop after a finished step, or a refused call, only gives the message back', async () => {
      const waiting = deferred();
      const handler: Handler = async (context, charge) => {
        await inStep(context, charge);
        await charge().catch(() => {});
        await context.once('receipt', () => (waiting.resolve(), hang()), { idempotent: true });
      };
      const app = await order(path, handler, {
        answers: [answers.pays, ...Array(9).fill(answers.refuses)],
      });
      await waiting.promise;
      await app.stop();
      await app.until(() => expect(app.outcomes).toMatchObject([{ action: 'abandon' }]));
    });

    test('a handler that was given up on cannot start a charge', async () => {
      const [started, resume, result] = [deferred(), deferred(), deferred()];
      const app = await order(path, async (_context, charge) => {
        started.resolve();
        await resume.promise;
        await charge().then(result.resolve, result.resolve);
      });
      await started.promise;
      await app.stop();
      resume.resolve();
      expect(await result.promise).toMatchObject({
        message: expect.stringContaining('told to stop'),
      });
      expect(app.api.charges).toBe(0);
    });

    test.each(Object.entries({ withoutSignal, inStep }))(
      'a 200 that cannot be read is an unknown outcome: %s',
      async (_, handler) => {
        const app = await order(path, handler, { answers: [answers.paysInAnotherShape] });
        await app.ended('OutcomeUnknown');
        expect(app.api.charges).toBe(1);
      },
    );

    test.each(Object.entries(repeaters))(
      "a gateway's 503 is not followed by another charge: %s",
      async (_, handler) => {
        const app = await order(path, handler, {
          answers: [answers.refuses, answers.gatewayFails],
        });
        await app.ended('OutcomeUnknown');
        expect(app.api).toEqual({ requests: 2, charges: 1 });
      },
    );

    test('a later failure does not repeat a finished step', async () => {
      const receipts: string[] = [];
      const app = await order(
        path,
        async ({ once, attempt }, charge) => {
          const id = await once('charge', ({ signal }) => charge(signal));
          if (attempt === 1) throw new TransientError('Mail is down.');
          receipts.push(id);
        },
        { answers: [answers.refuses] },
      );
      await app.ended('complete');
      expect([app.api.charges, receipts]).toEqual([1, ['ch_1']]);
    });

    test('a message waits for the inbox, and spends no attempt', async () => {
      const isDown = deferred();
      const app = await order(path, (context, charge) =>
        isDown.promise.then(() => inStep(context, charge)),
      );
      app.table.goDown();
      isDown.resolve();
      await app.until(() => expect(app.outcomes.length).toBeGreaterThanOrEqual(2));
      expect(app.api.charges).toBe(0);
      app.table.comeBack();
      await app.ended('complete');
      expect(app.outcomes.map(({ attempt }) => attempt)).toEqual(app.outcomes.map(() => 1));
      expect(app.api.charges).toBe(1);
    });

    test('a handler that never calls once never meets the table', async () => {
      const app = await order(path, withSignal);
      await app.ended('complete');
      expect(app.table.requests).toEqual([]);
    });

    if (isWorker) {
      test.each(Object.entries({ withoutSignal, inDeafStep }))(
        'a lost lock does not repeat a charge: %s',
        async (name, handler) => {
          const answered = deferred();
          const late = (response) => void answered.promise.then(() => answers.pays(response));
          const app = await order(path, handler, { answers: [late] });
          await app.charged();
          await app.queue.expireLocks();
          await sleep(200);
          answered.resolve();
          await app.ended(name === 'inDeafStep' ? 'complete' : 'OutcomeUnknown');
          expect(app.api.charges).toBe(1);
        },
      );
    }
  });
}
