import { Ledger } from '../src/ledger';
import { MINUTE } from '../src/scenario';
import { breaches } from '../src/verdict';

const end = { troubleEndedAt: 0, inQueue: 0, sent: 0, ordered: true };
const atMinute = (minute: number) => jest.setSystemTime(minute * MINUTE);

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

function ledgerOf(orders: number): Ledger {
  const ledger = new Ledger();
  for (let count = 0; count < orders; count++) ledger.add('customer');
  return ledger;
}

test('an order that was not carried out is dead, stuck or lost', () => {
  const ledger = ledgerOf(5);
  ledger.called(0, 'a', 200);
  ledger.called(1, 'b', 401);
  ledger.deadLettered(2);
  const figures = ledger.figures({ ...end, inQueue: 1 });
  expect(figures).toMatchObject({ orders: 5, dead: 1, stuck: 1, lost: 2, cleared: Infinity });
  expect(breaches(figures, { dead: 1, lost: 0, cleared: 16 })).toEqual([
    'lost 2 > 0',
    'cleared never > 16',
  ]);
});

test('it sees a broken order, a changed key, a shared key and a repeat', () => {
  const ledger = ledgerOf(4);
  ledger.called(1, 'b', 200);
  ledger.called(0, 'a', 429);
  ledger.called(0, 'changed', 200);
  ledger.called(2, 'b', 200);
  ledger.called(3, 'd', 200);
  ledger.called(3, 'd', 200);
  expect(ledger.figures(end)).toMatchObject({
    outOfOrder: 1,
    wrongKeys: 2,
    repeatsEach: 0.25,
    throttledEach: 0.25,
  });
});

test('a backlog is cleared only when the orders that joined it are done too', () => {
  const ledger = ledgerOf(1);
  atMinute(12);
  ledger.add('customer');
  ledger.add('customer', 400);
  atMinute(13);
  ledger.called(0, 'a', 200);
  atMinute(15);
  ledger.called(1, 'b', 200);
  atMinute(20);
  ledger.called(ledger.add('customer').id, 'd', 200);
  ledger.deadLettered(2);
  expect(ledger.figures({ ...end, troubleEndedAt: 10 * MINUTE })).toMatchObject({
    cleared: 5,
    medianWait: 3,
    longestWait: 13,
    badGone: 8,
    dead: 0,
  });
});
