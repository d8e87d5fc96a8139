import { setTimeout as sleep } from 'node:timers/promises';

import {
  circuitBreaker,
  OutcomeUnknownError,
  PermanentError,
  rateLimit,
  RetryLater,
  TransientError,
} from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import type { Path } from './paths';
import { after, run, untilAborted, type Step } from './rig';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const RETRIED = ['warn', 'Message failed and will be tried again'];
const PARKED = ['info', 'Message parked without spending an attempt'];
const DEAD_LETTERED = ['error', 'Message dead-lettered'];
const GIVEN_BACK = ['info', 'Message given back to the broker'];
const LOCK_LOST = ['warn', 'Message lock lost; the broker will deliver it again'];
const UNSETTLED = ['error', 'Message could not be settled'];
const UNSETTLED_WITHOUT_LOCK = ['warn', 'Message could not be settled'];

const succeed = () => {};
const fail = () => Promise.reject(new TransientError('Payments are down.'));
const reject = () => Promise.reject(new PermanentError('The card was declined.'));
const doubt = () => Promise.reject(new OutcomeUnknownError());

const refusingSettlement =
  (step: Step): Step =>
  (context) => {
    context.queue.refuseNextSettlement();
    return step(context);
  };

const losingLock =
  (step: Step): Step =>
  async (context) => {
    await context.queue.expireLocks();
    return step(context);
  };

async function breakerDueForProbe() {
  const breaker = circuitBreaker({ failureThreshold: 1, openMs: 10 });
  await breaker.execute(fail).catch(() => {});
  await sleep(30);
  return breaker;
}

/** What every delivery path must do. A case's condition names the paths to which it applies. */
export function describeContract(path: Path): void {
  const isBus = path.service === 'service-bus';
  const isWorker = path.heldBy === 'worker';
  const runsHandler = path.heldBy !== 'caller';
  const waitsInPlace = path.retriesBy === 'waiting';
  const deadLetter = (reason: string) => (isBus ? { body: 1, reason } : { body: 1 });

  function check(name: string, applies: boolean, body: () => Promise<void>): void {
    if (applies) test(name, body);
  }

  describe(`${path.name}: actions`, () => {
    check('a success is completed, and writes no line', runsHandler, async () => {
      const app = await run(path, [succeed]);
      await app.emptied();
      await app.reported({ action: 'complete', messageId: app.ids[0], attempt: 1 });
      if (isWorker) expect(app.reports[0].effects.completed).toBe(1);
      expect(app.logged()).toEqual([]);
    });

    check('a failure is tried again, as the same message', runsHandler, async () => {
      const app = await run(path, [fail, succeed]);
      await app.emptied();
      await app.reported({ action: 'reschedule', attempt: 1, delayMs: 20 }, { action: 'complete' });
      expect(app.reports.at(-1)).toMatchObject({
        messageId: app.ids[0],
        attempt: 2,
      });
      expect(app.runs.map(({ body }) => body)).toEqual([1, 1]);
      expect(app.runs[1].idempotencyKey).toBe(app.runs[0].idempotencyKey);
      expect(app.logged()).toEqual([RETRIED]);
    });

    check('a retry is reported once it is arranged, before its wait', runsHandler, async () => {
      const app = await run(path, [fail], { retry: after(2 * MINUTE) });
      await app.reported({ action: 'reschedule', delayMs: 2 * MINUTE, failureKind: 'transient' });
      expect(app.reports[0].effects.delayed).toBe(waitsInPlace ? 0 : 1);
      if (!waitsInPlace) expect((await app.queue.dueInMs()) / MINUTE).toBeCloseTo(2, 0);
      expect(app.runs).toHaveLength(1);
      expect(await app.queue.size()).toBe(1);
    });

    check('a blocked message parks, and spends no attempt', runsHandler, async () => {
      const breaker = circuitBreaker({ failureThreshold: 1, openMs: 200 });
      const blocked = async () => {
        await breaker.execute(fail).catch(() => {});
        await breaker.execute(succeed);
      };
      const app = await run(path, [blocked, succeed], { retry: { maxParkMs: 20 } });
      await app.emptied();
      await app.reported({ action: 'park', attempt: 1 }, { action: 'complete', attempt: 1 });
      expect(app.logged()).toEqual([PARKED]);
    });

    check('a permanent error is dead-lettered at once', runsHandler, async () => {
      const app = await run(path, [reject]);
      await app.reported({ action: 'dead-letter', reason: 'PermanentError', attempt: 1 });
      await app.emptied();
      expect(app.reports[0].effects.deadLettered).toBe(1);
      expect(await app.queue.deadLetters()).toEqual([deadLetter('PermanentError')]);
      expect(app.logged()).toEqual([DEAD_LETTERED]);
    });

    check('RetryLater waits as asked, and spends no attempt', runsHandler, async () => {
      const wait = () => Promise.reject(new RetryLater('No stock', { afterMs: 50 }));
      const app = await run(path, [wait, succeed], { retry: after(HOUR) });
      await app.emptied();
      await app.reported(
        { action: 'park', failureKind: 'retry-later' },
        { action: 'complete', attempt: 1 },
      );
    });

    check('a reason of its own reaches onDeadLetter and the dead letter', runsHandler, async () => {
      const onDeadLetter = jest.fn();
      const decline = (_body, _context, next) =>
        next().catch(() => Promise.reject(new PermanentError('No', { reason: 'CardDeclined' })));
      const app = await run(path, [fail], { hooks: { use: [decline], onDeadLetter } });
      await app.emptied();
      expect(await app.queue.deadLetters()).toEqual([deadLetter('CardDeclined')]);
      expect(onDeadLetter.mock.calls).toMatchObject([[{ reason: 'CardDeclined', body: 1 }]]);
    });

    check('the last attempt ends in a dead letter', runsHandler, async () => {
      const app = await run(path, [fail, fail], { retry: { ...after(20), maxAttempts: 2 } });
      await app.emptied();
      await app.reported(
        { action: 'reschedule', attempt: 1 },
        { action: 'dead-letter', reason: 'RetriesExhausted', attempt: 2 },
      );
      expect(await app.queue.deadLetters()).toEqual([deadLetter('RetriesExhausted')]);
      expect(app.logged().sort()).toEqual([DEAD_LETTERED, RETRIED]);
    });

    check('an unknown outcome is dead-lettered under its own reason', runsHandler, async () => {
      const app = await run(path, [doubt]);
      await app.emptied();
      expect(await app.queue.deadLetters()).toEqual([deadLetter('OutcomeUnknown')]);
      await app.reported({ action: 'dead-letter', reason: 'OutcomeUnknown' });
    });
  });

  describe(`${path.name}: a caller's results`, () => {
    /** Waits for these results and this many rejections, and checks that nothing else is told. */
    async function told(app, results: object[], rejections = 0) {
      await app.until(() =>
        expect([app.results, app.rejections.length]).toMatchObject([results, rejections]),
      );
      await app.reported();
      expect(app.logged()).toEqual([]);
    }

    check('a failure is tried again, until the last attempt', !runsHandler, async () => {
      const app = await run(path, [fail, fail], { retry: { ...after(20), maxAttempts: 2 } });
      await told(app, [
        { action: 'reschedule', delayMs: 20, attempt: 2 },
        { action: 'dead-letter', reason: 'RetriesExhausted' },
      ]);
      expect(await app.queue.deadLetters()).toEqual([deadLetter('RetriesExhausted')]);
    });

    for (const [reason, step] of Object.entries({
      PermanentError: reject,
      OutcomeUnknown: doubt,
    })) {
      check(`a dead letter has the reason ${reason}`, !runsHandler, async () => {
        const app = await run(path, [step]);
        await told(app, [{ action: 'dead-letter' }]);
        expect(await app.queue.deadLetters()).toEqual([deadLetter(reason)]);
      });
    }

    check("a failed probe's Retry-After is kept, and nothing parks", !runsHandler, async () => {
      const breaker = await breakerDueForProbe();
      const error = new TransientError('Come back later.', { retryAfterMs: HOUR });
      const app = await run(path, [() => breaker.execute(() => Promise.reject(error))]);
      await told(app, [{ action: 'reschedule', delayMs: HOUR }]);
    });

    for (const [name, step, delayed] of [
      ['a refused dead letter', refusingSettlement(reject), 0],
      ['a dead letter without the lock', losingLock(reject), 0],
      ['a refused completion after a copy', refusingSettlement(fail), 1],
    ] as const) {
      check(`${name} rejects`, !runsHandler, async () => {
        const app = await run(path, [step], { retry: after(2 * MINUTE) });
        await told(app, [], 1);
        expect(app.queue.effects()).toEqual({ completed: 0, deadLettered: 0, delayed });
      });
    }
  });

  describe(`${path.name}: circuits`, () => {
    check("a failed probe's Retry-After is kept", runsHandler, async () => {
      const breaker = await breakerDueForProbe();
      const error = new TransientError('Come back later.', { retryAfterMs: HOUR });
      const app = await run(path, [() => breaker.execute(() => Promise.reject(error))]);
      await app.reported({ action: 'park' });
      expect(app.reports[0].delayMs).toBeGreaterThanOrEqual(HOUR);
      if (!waitsInPlace) expect(await app.queue.dueInMs()).toBeGreaterThan(HOUR - MINUTE);
    });

    check('an error that once failed a probe is not parked later', runsHandler, async () => {
      const breaker = await breakerDueForProbe();
      const error = new TransientError('Payments are down.');
      const failAgain = () => Promise.reject(error);
      await breaker.execute(failAgain).catch(() => {});
      await eventually(async () => {
        await breaker.execute(succeed);
        expect(breaker.state).toBe('closed');
      });
      const app = await run(path, [failAgain], { retry: after(2 * MINUTE) });
      await app.reported({ action: 'reschedule', delayMs: 2 * MINUTE });
    });
  });

  describe(`${path.name}: a rate limit`, () => {
    /** A step that is refused until `perMs` have passed. */
    function overLimit(perMs: number): Step {
      const limiter = rateLimit({ limit: 1, perMs, maxWaitMs: 0 });
      let isFirst = true;
      return async () => {
        if (isFirst) void limiter.execute(succeed);
        isFirst = false;
        await limiter.execute(succeed);
      };
    }

    check('a refused message waits, uncopied, and spends no attempt', runsHandler, async () => {
      const refused = overLimit(100);
      const app = await run(path, [refused, refused], { retry: { maxAttempts: 1 } });
      await app.emptied();
      await app.reported({ action: 'complete', attempt: 1, deliveryCount: 1 });
      expect([app.runs.length, app.queue.effects().delayed, app.logged()]).toEqual([2, 0, []]);
    });

    check('a backlog stays in the queue while the limit is used up', runsHandler, async () => {
      const steps = Array(9).fill(overLimit(HOUR));
      const app = await run(path, steps, { messages: 9, concurrency: 1 });
      await app.started(1);
      await sleep(300);
      await app.reported();
      // A host runs more than one invocation at a time, whatever our concurrency.
      if (isWorker) expect(app.runs).toHaveLength(1);
      await app.stop();
      expect(await app.queue.size()).toBe(9);
      expect(await app.queue.deadLetters()).toEqual([]);
    });

    check('a refused message is rescheduled, and spends no attempt', !runsHandler, async () => {
      const app = await run(path, [overLimit(HOUR)], { retry: { maxAttempts: 1 } });
      await app.until(() => expect(app.results).toMatchObject([{ attempt: 1 }]));
      expect((await app.queue.dueInMs()) / MINUTE).toBeCloseTo(60, 0);
    });
  });

  describe(`${path.name}: a failed settlement`, () => {
    check('a refused completion is reported as given back', isWorker, async () => {
      const app = await run(path, [refusingSettlement(succeed)]);
      await app.reported({ action: 'abandon' });
      expect(app.logged().filter(([level]) => level === 'error')).toEqual([UNSETTLED]);
      expect(await app.queue.size()).toBe(1);
    });

    check('a refused dead letter is reported as given back', runsHandler, async () => {
      const app = await run(path, [refusingSettlement(reject)]);
      await app.reported({ action: 'abandon' });
      expect(app.logged().filter(([level]) => level === 'error')).toEqual([UNSETTLED]);
      expect(await app.queue.size()).toBe(1);
      expect(await app.queue.deadLetters()).toEqual([]);
    });

    check(
      'a retry stands once its copy is sent',
      path.retriesBy === 'copy' && runsHandler,
      async () => {
        const app = await run(path, [refusingSettlement(fail)], { retry: after(2 * MINUTE) });
        await app.reported({ action: 'reschedule' });
        expect(app.queue.effects()).toEqual({ completed: 0, deadLettered: 0, delayed: 1 });
        expect(app.logged()).toContainEqual(RETRIED);
      },
    );
  });

  describe(`${path.name}: a lost lock`, () => {
    check('a lost lock aborts the handler, and the message returns', isWorker, async () => {
      const app = await run(path, [losingLock(untilAborted)], { lockMs: 2_000 });
      await app.reported({ action: 'release' });
      await app.started(2);
      expect(app.runs.map(({ signal }) => signal.aborted)).toEqual([true, false]);
      expect(app.logged()).toEqual([LOCK_LOST]);
    });

    check('a completion without the lock is reported as released', isWorker, async () => {
      const app = await run(path, [losingLock(succeed)]);
      await app.reported({ action: 'release' });
      await app.started(2);
      expect(app.logged()).toEqual([UNSETTLED_WITHOUT_LOCK, LOCK_LOST]);
    });

    // A poison queue takes a message without its lock, and only the host sees the deletion fail.
    check(
      'a dead letter without the lock is reported as released',
      (isBus && runsHandler) || isWorker,
      async () => {
        const app = await run(path, [losingLock(reject)]);
        await app.reported({ action: 'release' });
        await app.started(2);
        expect(app.logged()).toEqual([UNSETTLED_WITHOUT_LOCK, LOCK_LOST]);
      },
    );
  });

  describe(`${path.name}: shutdown`, () => {
    check('a stop aborts the handler, and gives its message back', runsHandler, async () => {
      const app = await run(path, [untilAborted]);
      await app.started(1);
      await app.stop();
      await app.reported({ action: 'abandon' });
      expect(app.logged()).toEqual([GIVEN_BACK]);
      expect(app.queue.effects()).toEqual({ completed: 0, deadLettered: 0, delayed: 0 });
      expect(await app.queue.size()).toBe(1);
    });

    check('a handler that returns once aborted has not succeeded', runsHandler, async () => {
      const app = await run(path, [async (context) => untilAborted(context).catch(succeed)]);
      await app.started(1);
      await app.stop();
      await app.reported({ action: 'abandon' });
      expect(await app.queue.size()).toBe(1);
    });

    check('an unknown outcome is not given back by a stop', runsHandler, async () => {
      const cutShort: Step = (context) =>
        untilAborted(context).catch(() => Promise.reject(new OutcomeUnknownError()));
      const app = await run(path, [cutShort]);
      await app.started(1);
      await app.stop();
      await app.reported({ action: 'dead-letter', reason: 'OutcomeUnknown' });
      expect(await app.queue.deadLetters()).toEqual([deadLetter('OutcomeUnknown')]);
    });

    check('a handler may finish within the grace period', isWorker, async () => {
      const app = await run(path, [() => sleep(200)], { stopGraceMs: 5_000 });
      await app.started(1);
      await app.stop();
      await app.reported({ action: 'complete' });
      expect(await app.queue.size()).toBe(0);
    });

    check('a stop ends a wait in place at once', waitsInPlace, async () => {
      const app = await run(path, [fail], { retry: after(HOUR), stopGraceMs: HOUR });
      await app.reported({ action: 'reschedule' });
      await app.stop();
      await app.reported({ action: 'reschedule' }, { action: 'abandon' });
      expect(await app.queue.size()).toBe(1);
    });

    check('a wait in place and its attempts survive a stop', waitsInPlace, async () => {
      const setup = { retry: after(1_500), ageMs: MINUTE };
      const app = await run(path, [fail, succeed], setup);
      await app.reported({ action: 'reschedule' });
      const failedAt = app.runs[0].at;
      await app.restart();
      await app.emptied();
      expect(app.runs.map(({ attempt }) => attempt)).toEqual([1, 2]);
      expect(app.runs[1].at - failedAt).toBeGreaterThanOrEqual(1_490);
    });

    check('a message given back unstarted is not logged', runsHandler, async () => {
      // The quick successes make a worker fetch ahead.
      const app = await run(path, Array(5).fill(succeed), { messages: 9, concurrency: 1 });
      await app.started(6);
      await app.stop();
      expect(app.runs).toHaveLength(6);
      expect(app.loggedIds()).toEqual([app.ids[app.runs[5].body - 1]]);
      expect(await app.queue.size()).toBe(4);
    });

    check("a finished message's signal never aborts", runsHandler, async () => {
      const app = await run(path, [succeed, untilAborted], { messages: 2, concurrency: 1 });
      await app.started(2);
      await app.stop();
      expect(app.runs.map(({ signal }) => signal.aborted)).toEqual([false, true]);
    });
  });

  describe(`${path.name}: clock skew`, () => {
    for (const [side, skewMs] of Object.entries({ ahead: 10 * MINUTE, behind: -10 * MINUTE })) {
      check(
        `a copy keeps its delay with the broker ${side}`,
        path.retriesBy === 'copy',
        async () => {
          const app = await run(path, [fail], { skewMs, retry: after(2 * MINUTE) });
          await app.until(() => expect(app.queue.effects().delayed).toBe(1));
          // The skew is known only to within the lock's length.
          expect(await app.queue.dueInMs()).toBeGreaterThan(1.5 * MINUTE);
          expect(await app.queue.dueInMs()).toBeLessThanOrEqual(2.5 * MINUTE);
        },
      );

      check(`nothing expires early with the broker ${side}`, isBus, async () => {
        const setup = { skewMs, timeToLiveMs: 5 * MINUTE, lockMs: waitsInPlace ? 30_000 : 4_000 };
        const app = await run(path, [fail, succeed], setup);
        // A copy may come a lock's length late, so being sent is enough.
        await app.until(() => expect(app.runs.length + app.queue.effects().delayed).toBe(2));
        expect(await app.queue.deadLetters()).toEqual([]);
      });
    }

    const shortLock = { skewMs: MINUTE, lockMs: 2_000 };

    check('a slow handler keeps its lock with the broker ahead', isBus && isWorker, async () => {
      const app = await run(path, [() => sleep(2_500)], shortLock);
      await app.reported({ action: 'complete', deliveryCount: 1 });
    });

    check(
      'a wait keeps its lock with the broker ahead',
      waitsInPlace && !path.batches,
      async () => {
        const app = await run(path, [fail, succeed], { ...shortLock, retry: after(2_500) });
        await app.reported({ action: 'reschedule' }, { action: 'complete', deliveryCount: 1 });
        await app.emptied();
      },
    );
  });
}
