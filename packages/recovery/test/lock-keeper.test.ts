import { LockKeeper } from '@holdfast/recovery';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** A lock whose renewals are answered after `answerMs`. */
function hold(leftMs, answerMs) {
  const onLost = jest.fn();
  const renew = () =>
    new Promise((resolve) => setTimeout(() => resolve(new Date(Date.now() + leftMs)), answerMs));
  new LockKeeper().hold({ lockedUntil: Date.now() + leftMs, renew, isLost: () => false, onLost });
  return onLost;
}

test("a lock that only seems to end at once, by our clock, is kept on the broker's word", async () => {
  const onLost = hold(50, 300);
  await jest.advanceTimersByTimeAsync(10_000);
  expect(onLost).not.toHaveBeenCalled();
});

test('a lock whose renewal is never answered is lost when it runs out', async () => {
  const onLost = hold(10_000, 600_000);
  await jest.advanceTimersByTimeAsync(9_900);
  expect(onLost).not.toHaveBeenCalled();
  await jest.advanceTimersByTimeAsync(300);
  expect(onLost).toHaveBeenCalledTimes(1);
});
