import { circuitBreaker } from '@holdfast/circuit-breaker';
import { classify } from '@holdfast/classification';
import { decide, failureOf, recoverySettings } from '@holdfast/recovery';
import { manualClock } from '@holdfast/rehearsal';

const firstFailedAt = Date.UTC(2030, 0, 1);
const verdict = classify({ status: 503 });

test.each([
  ['nothing has succeeded since', 10, 10, { lastSuccessAt: firstFailedAt - 1 }, 'park'],
  ['another call has succeeded since', 10, 10, { lastSuccessAt: firstFailedAt + 1 }, 'dead-letter'],
  ['attempts are left', 9, 10, { lastSuccessAt: 0 }, 'reschedule'],
  ['it failed too few times to open a circuit', 4, 4, { lastSuccessAt: 0 }, 'dead-letter'],
  ['no breaker saw it', 10, 10, undefined, 'dead-letter'],
])('a failure under a closed circuit, when %s', (_, attempt, maxAttempts, seen, action) => {
  const situation = {
    failure: { type: 'error' as const, verdict, breaker: seen && { ...seen, failureThreshold: 5 } },
    history: { attempt, firstFailedAt },
    settings: recoverySettings('test', { maxAttempts }),
    now: firstFailedAt + 3_000_000,
    draw: 0.5,
  };
  expect(decide(situation)).toMatchObject({ action });
});

test('a failed probe is the outage, unless the probe before it was good', async () => {
  const clock = manualClock();
  const breaker = circuitBreaker({ failureThreshold: 1, clock });
  const fail = () =>
    breaker
      .execute(() => Promise.reject({ status: 500 }))
      .catch((error) => failureOf(error, classify));
  const openedAt = clock.now();
  await fail();

  await clock.advance(30_000);
  expect(await fail()).toMatchObject({ circuit: { openedAt }, breaker: { lastSuccessAt: 0 } });
  await clock.advance(30_000);
  await breaker.execute(() => 'ok');
  expect(await fail()).toMatchObject({
    circuit: undefined,
    breaker: { lastSuccessAt: clock.now() },
  });
});
