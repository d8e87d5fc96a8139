import { circuitBreaker } from '@holdfast/circuit-breaker';
import { CircuitPause, recoverySettings, withShortParking } from '@holdfast/recovery';
import { manualClock } from '@holdfast/rehearsal';

function worker() {
  const clock = manualClock();
  const breaker = circuitBreaker({ clock, successThreshold: 1 });
  const pacer = { restart: jest.fn() };
  const fail = (status: number) =>
    breaker.execute(() => Promise.reject({ status })).catch(() => {});
  return { clock, breaker, pacer, pause: new CircuitPause([breaker], pacer), fail };
}

test('it takes any number while closed, none while open, and one for a probe', async () => {
  const { clock, pause, fail } = worker();
  expect(pause.room(100)).toBe(Infinity);
  for (let failure = 0; failure < 5; failure++) await fail(503);
  expect(pause.room(0)).toBe(0);
  await clock.advance(30_000);
  expect([pause.room(0), pause.room(1)]).toEqual([1, 0]);
});

test('after a pause the handler starts slowly, once', () => {
  const { breaker, pacer, pause } = worker();
  breaker.isolate();
  pause.room(0);
  expect(pacer.restart).not.toHaveBeenCalled();
  breaker.reset();
  expect([pause.room(0), pause.room(0)]).toEqual([Infinity, Infinity]);
  expect(pacer.restart).toHaveBeenCalledTimes(1);
});

test('a worker that pauses parks briefly, unless told otherwise', () => {
  const longestMs = (options: object) =>
    recoverySettings('test', withShortParking(options)).maxParkMs;
  expect([{}, { minParkMs: 5 }, { maxParkMs: 90_000 }].map(longestMs)).toEqual([30_000, 5, 90_000]);
});
