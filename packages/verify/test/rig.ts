import { startLocalBroker, startVirtualTime } from '@holdfast/testing';

import { verify } from '../src';

const cleanUps = [];
afterEach(async () => {
  jest.restoreAllMocks();
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export const afterTest = (cleanUp) => void cleanUps.push(cleanUp);

export const NOTHING = {
  active: 0,
  scheduled: 0,
  locked: 0,
  deadLettered: 0,
  transferDeadLettered: 0,
};

export const ALL_ENTITIES = {
  queueName: 'scratch',
  sessionQueue: 'ordered',
  topicName: 'events',
  subscriptionName: 'only',
};

export async function scratchBroker(scratch = {}, options = {}) {
  const broker = await startLocalBroker({
    queues: { scratch, ordered: { requiresSession: true } },
    topics: { events: { subscriptions: { only: {} } } },
    ...options,
  });
  afterTest(() => broker.close());
  const run = (more = {}) =>
    verify({ connection: broker.connectionString, queueName: 'scratch', ...more });
  return { broker, run };
}

/** As `scratchBroker`, with every wait skipped. */
export async function timedBroker(scratch = {}, options = {}) {
  const time = startVirtualTime();
  afterTest(() => time.stop());
  const { broker, run } = await scratchBroker(scratch, options);
  async function runSkipping(more) {
    let isOver = false;
    const running = run(more).finally(() => (isOver = true));
    running.catch(() => {});
    while (!isOver) await time.advance(1_000);
    return running;
  }
  return { broker, run: runSkipping };
}

/** Each check's result, or why it was not tried. A failure shows its detail. */
export const outcomes = ({ checks }) =>
  Object.fromEntries(
    checks.map(({ check, result, reason, detail }) => [
      check,
      result === 'failed' ? `failed: ${detail}` : (reason ?? result),
    ]),
  );

export function expectNothingIn(broker, ...entities) {
  for (const entity of entities)
    expect({ entity, ...broker.counts(entity) }).toEqual({ entity, ...NOTHING });
}

/** Replaces a method. The replacement is given the real one, bound, and then the arguments. */
export function misbehave(type, method, replacement) {
  const real = type.prototype[method];
  jest.spyOn(type.prototype, method).mockImplementation(function (...args) {
    return replacement.call(this, real.bind(this), ...args);
  });
}

export const ENTITIES = ['scratch', 'ordered', 'events/subscriptions/only'];
const NEED_STORAGE = ['transactions', 'etags', 'rows', 'trailer', 'hiding', 'round-trip'];
export const unique = { duplicateDetectionWindowMs: 600_000, lockDurationMs: 15_000 };

export const notPassed = (verification) =>
  Object.fromEntries(
    Object.entries(outcomes(verification)).filter(
      ([check, outcome]) => outcome !== 'passed' && !NEED_STORAGE.includes(check),
    ),
  );
