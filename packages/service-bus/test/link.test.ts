import { manualClock } from '@holdfast/testing';

import { Link } from '../src/worker/link';

function linkOnScript() {
  const clock = manualClock();
  const amqp = {
    credit: 0,
    framesReceived: 0,
    broker: undefined,
    listen: (listener) => (amqp.broker = listener),
    hasSlotsFor: () => true,
    addCredit: (count) => (amqp.credit += count),
    drain: jest.fn(),
    close: jest.fn(async () => {}),
  };
  const take = jest.fn();
  const link = new Link(amqp, { runtime: { clock }, take, onClosed() {} });
  function deliver() {
    amqp.credit--;
    amqp.broker.onTransfer({}, {});
  }
  return { link, amqp, clock, take, deliver };
}

test('credit is raised to the count, not by it', async () => {
  const { link, amqp, deliver } = linkOnScript();
  const first = link.receive(10, 20);
  deliver();
  await first;
  void link.receive(12, 20);
  expect(amqp.credit).toBe(12);
});

test('a message that crosses a drain is taken, and the drain is still waited for', async () => {
  const { link, amqp, clock, take, deliver } = linkOnScript();
  const ended = jest.fn();
  const receiving = link.receive(10, 20).then(ended);
  await clock.advance(20);
  expect(amqp.drain).toHaveBeenCalledTimes(1);

  deliver();
  await clock.advance(100);
  expect(take).toHaveBeenCalledTimes(1);
  expect(ended).not.toHaveBeenCalled();

  amqp.broker.onDrained();
  await receiving;
  expect(ended).toHaveBeenCalledWith(true);
});

test('a link whose drain gets no answer is closed, and asks for no more', async () => {
  const { link, amqp, clock, deliver } = linkOnScript();
  const first = link.receive(10, 20);
  deliver();
  await first;
  const second = link.receive(10, 20);
  await clock.advance(5_020);
  expect(await second).toBe(false);
  expect(amqp.close).toHaveBeenCalled();
  expect([link.credit, link.canReceive(1)]).toEqual([0, false]);
});

test.each(['before', 'during'])('a link that ends %s its first receive fails it', async (when) => {
  const { link, amqp } = linkOnScript();
  const refuse = () => amqp.broker.onEnded(new Error('Refused'));
  if (when === 'before') refuse();
  const receiving = link.receive(10, 20);
  refuse();
  await expect(receiving).rejects.toThrow('Refused');
});

test('a drain is waited for while large messages are still arriving ahead of its answer', async () => {
  const { link, amqp, clock } = linkOnScript();
  const receiving = link.receive(10, 20);
  for (let seconds = 0; seconds < 20; seconds++) {
    await clock.advance(1_000);
    amqp.framesReceived++;
  }
  amqp.broker.onDrained();
  expect(await receiving).toBe(false);
  expect(amqp.close).not.toHaveBeenCalled();
});
