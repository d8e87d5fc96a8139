import { circuitBreaker } from '@holdfast/circuit-breaker';
import { CircuitPause, recoverySettings, withShortParking } from '@holdfast/recovery';
import { manualClock } from '@holdfast/rehearsal';

function worker() {
  const clock = manualClock();
  const breaker = circuitBreaker({ clock, successThreshold: 1 });
  const pause = new CircuitPause([breaker], clock);
  const fail = (status: number) =>
    breaker.execute(() => Promise.reject({ status })).catch(() => {});

  /** How many messages of an endless backlog it takes in this time. */
  async function takenIn(durationMs: number) {
    let taken = 0;
    for (let elapsedMs = 0; elapsedMs < durationMs; elapsedMs += 100) {
      await clock.advance(100);
      for (let room = pause.room(0); room > 0; room--, taken++) pause.took();
    }
    return taken;
  }
  function pauseAndResume() {
    breaker.isolate();
    pause.room(0);
    breaker.reset();
  }
  return { clock, pause, fail, takenIn, pauseAndResume };
}

test('it takes any number while closed, none while open, and one for a probe', async () => {
  const { clock, pause, fail } = worker();
  expect(pause.room(100)).toBe(Infinity);
  for (let failure = 0; failure < 5; failure++) await fail(503);
  expect(pause.room(0)).toBe(0);
  await clock.advance(30_000);
  expect([pause.room(0), pause.room(1)]).toEqual([1, 0]);
});

test('after a pause it starts slowly, is fast within seconds, and in the end has no limit', async () => {
  const { clock, pause, takenIn, pauseAndResume } = worker();
  pauseAndResume();
  expect(await takenIn(1_000)).toBeLessThan(5);
  expect(await takenIn(6_000)).toBeGreaterThan(500);
  await clock.advance(120_000);
  expect(pause.room(0)).toBe(Infinity);
});

test.each([
  [429, true],
  [500, false],
])('a call that fails with %d slows it down: %s', async (status, slows) => {
  const { fail, takenIn, pauseAndResume } = worker();
  pauseAndResume();
  await takenIn(4_000);
  const before = await takenIn(200);
  await fail(status);
  expect((await takenIn(1_000)) < 5 * before).toBe(slows);
});

test('a worker that pauses parks briefly, unless told otherwise', () => {
  const longestMs = (options: object) =>
    recoverySettings('test', withShortParking(options)).maxParkMs;
  expect([{}, { minParkMs: 5 }, { maxParkMs: 90_000 }].map(longestMs)).toEqual([30_000, 5, 90_000]);
});
