import { sleep } from '@holdfast/core';
import { LockKeeper } from '@holdfast/recovery';
import { manualClock } from '@holdfast/rehearsal';

/** A lock whose renewals are answered after `answerMs`, on a broker that is `aheadMs` ahead of us. */
function hold(leftMs, answerMs, aheadMs = 0) {
  const clock = manualClock();
  const lockedUntil = () => clock.now() + aheadMs + leftMs;
  const onLost = jest.fn();
  const renew = jest.fn(() =>
    sleep(answerMs, undefined, clock).then(() => new Date(lockedUntil())),
  );
  const lock = { lockedUntil: lockedUntil(), renew, isLost: () => false };
  return { clock, onLost, renew, held: new LockKeeper(clock).hold(lock, onLost) };
}

test("a lock that only seems to end at once, by our clock, is kept on the broker's word", async () => {
  const { clock, onLost } = hold(50, 300);
  await clock.advance(10_000);
  expect(onLost).not.toHaveBeenCalled();
});

test('a lock whose renewal is never answered is lost when it runs out', async () => {
  const { clock, onLost } = hold(10_000, 600_000);
  await clock.advance(9_900);
  expect(onLost).not.toHaveBeenCalled();
  await clock.advance(300);
  expect(onLost).toHaveBeenCalledTimes(1);
});

test('a lock is renewed at half its time once the broker is known to be ahead', async () => {
  const { clock, renew, held } = hold(2_000, 0, 60_000);
  held.noteClockSkew(60_000);
  await clock.advance(3_500);
  expect(renew).toHaveBeenCalledTimes(3);
});
