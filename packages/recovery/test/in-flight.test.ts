import { manualClock } from '@holdfast/rehearsal';
import { deferred } from '@holdfast/test-support';

import { InFlight } from '../src/worker/in-flight';
import { receivedOf } from './fake-transport';

test('work that a late receive brings after the grace period is told to stop at once', async () => {
  const clock = manualClock();
  const inFlight = new InFlight(clock);
  const [first, late] = [receivedOf('').lease, receivedOf('').lease];
  const received = deferred();
  let reason;
  void inFlight.run(first, async () => {
    first.signal.addEventListener('abort', () => received.resolve());
    await received.promise;
    await inFlight.run(late, async () => void (reason = late.endedBy));
  });

  await inFlight.stop(0);
  expect(reason).toBe('shutdown');
});

test('a paused worker keeps nothing from the waits that timed out', async () => {
  const clock = manualClock();
  const inFlight = new InFlight(clock);
  for (let look = 0; look < 3; look++)
    await Promise.all([inFlight.nextChange(1), clock.advance(1)]);
  expect([...inFlight.sleepers]).toEqual([]);
});
