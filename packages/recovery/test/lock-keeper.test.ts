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

test('the keeper sleeps between renewals, and leaves no timer soon after the last lock', async () => {
  const { clock, renew, held } = hold(60_000, 0);
  const setTimer = jest.spyOn(clock, 'setTimer');
  await clock.advance(610_000);
  expect(renew).toHaveBeenCalledTimes(30);
  expect(setTimer.mock.calls.length).toBeLessThan(5 * 30);

  held.release();
  await clock.advance(100);
  expect(clock.pendingTimers).toBe(0);
});

test('a short lock is renewed in time while the keeper sleeps for a long one', async () => {
  const clock = manualClock();
  const keeper = new LockKeeper(clock);
  const lockOf = (ms) => ({
    lockedUntil: clock.now() + ms,
    renew: jest.fn(async () => new Date(clock.now() + ms)),
    isLost: () => false,
  });
  keeper.hold(lockOf(60_000));
  await clock.advance(1_000);
  const short = lockOf(1_000);
  keeper.hold(short);
  await clock.advance(1_200);
  expect(short.renew).toHaveBeenCalledTimes(2);
});
