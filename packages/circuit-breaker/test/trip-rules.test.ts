import { setUp } from './set-up';

const DAY_MS = 86_400_000;

describe('failures in a row', () => {
  test('a success starts the count again', async () => {
    const { breaker, fail, succeed } = setUp();
    await fail(4);
    await succeed();
    await fail(4);
    expect(breaker.state).toBe('closed');
  });

  test('the window slides', async () => {
    const { breaker, clock, fail } = setUp({ failureThreshold: 3, windowMs: 100 });
    const states = [];
    for (const gapMs of [0, 90, 20, 20]) {
      await clock.advance(gapMs);
      await fail();
      states.push(breaker.state);
    }
    expect(states).toEqual(['closed', 'closed', 'closed', 'open']);
  });
});

describe.each([
  ['a time window', { failureRate: 0.5, windowMs: 10_000 }],
  ['the last calls', { failureRate: 0.5, lastCalls: 20, minimumCalls: 10 }],
])('a failure rate over %s', (_, trip) => {
  test('waits for the minimum of calls', async () => {
    const { breaker, fail } = setUp({ trip });
    await fail(9);
    expect(breaker.state).toBe('closed');
    await fail();
    expect(breaker.state).toBe('open');
  });

  test.each([
    [0.5, 6, 6],
    [0.3, 7, 3],
    [1, 0, 10],
  ])('opens on reaching %d', async (failureRate, successes, failures) => {
    const { breaker, fail, succeed } = setUp({ trip: { ...trip, failureRate } });
    await succeed(successes);
    await fail(failures - 1);
    expect(breaker.state).toBe('closed');
    await fail();
    expect(breaker.state).toBe('open');
  });

  test('starts afresh once the circuit closes', async () => {
    const { breaker, clock, fail, succeed } = setUp({ trip, openMs: 1 });
    await fail(10);
    await clock.advance(1);
    await succeed(2);
    await fail(9);
    expect(breaker.state).toBe('closed');
  });
});

describe('old calls leave the window, even while it is idle', () => {
  const trip = { failureRate: 0.5, windowMs: 10_000 };

  test("yesterday's failures do not open it", async () => {
    const { breaker, clock, fail } = setUp({ trip });
    await fail(9);
    await clock.advance(DAY_MS);
    await fail();
    expect(breaker.state).toBe('closed');
  });

  test("yesterday's successes do not hold it closed", async () => {
    const { breaker, clock, fail, succeed } = setUp({ trip });
    await succeed(1_000);
    await clock.advance(DAY_MS);
    await fail(10);
    expect(breaker.state).toBe('open');
  });

  test('only the last calls count', async () => {
    const { breaker, fail, succeed } = setUp({ trip: { failureRate: 0.5, lastCalls: 4 } });
    await succeed(100);
    await fail(2);
    expect(breaker.state).toBe('open');
  });
});
