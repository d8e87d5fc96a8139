import { systemClock } from '@holdfast/core';
import { LockKeeper } from '@holdfast/recovery';
import { leaseServiceBus, receiverOptions } from '@holdfast/service-bus';

import { isLinkOpen } from '../../service-bus/src/sdk/link-state';
import { BusDeadLetters } from '../src/transports/bus-dead-letters';
import { numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

test('the link stays open though the broker takes longer to answer than the wait for a batch', async () => {
  await fixture.deadLetter(numbered(1));
  const { client } = leaseServiceBus(fixture.client);
  const receiver = client.createReceiver('orders/$DeadLetterQueue', receiverOptions);
  const receiveMessages = jest.spyOn(receiver, 'receiveMessages');
  const deadLetters = { receiver, read: (receive) => receive() };
  const queue = new BusDeadLetters({}, deadLetters, new LockKeeper(systemClock));
  fixture.broker.setLatency(300);

  const [letter] = await queue.receive(1);

  const [message] = await receiveMessages.mock.results[0].value;
  expect(isLinkOpen(message)).toBe(true);
  fixture.broker.setLatency(0);
  await letter.complete();
  expect(fixture.deadLettered()).toBe(0);
});
