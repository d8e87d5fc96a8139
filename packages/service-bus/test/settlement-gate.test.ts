import { deferred } from '@holdfast/test-support';
import { PermanentError } from '@holdfast/classification';
import { settle } from '@holdfast/service-bus';

import { useServiceBus } from './rig';

const rig = useServiceBus();

async function twoNeighbours() {
  const queue = await rig.bus.createQueue();
  await rig.sendNumbers(queue, 2);
  const receiver = rig.client.createReceiver(queue);
  const messages = [];
  while (messages.length < 2)
    messages.push(...(await receiver.receiveMessages(2 - messages.length)));
  return { queue, receiver, messages };
}

const deadLetter = (reason) => ({ type: 'dead-letter', reason, description: '', properties: {} });

test('without the gate, the SDK deletes a message that it was told to dead-letter', async () => {
  const { queue, receiver, messages } = await twoNeighbours();
  await Promise.all([
    receiver.completeMessage(messages[0]),
    receiver.deadLetterMessage(messages[1]),
  ]);

  expect(await rig.peek(queue)).toEqual([]);
  expect(await rig.peek(queue, { subQueueType: 'deadLetter' })).toEqual([]);
});

test.each([
  [{ type: 'complete' }, deadLetter('B'), [], ['m-1 B']],
  [{ type: 'complete' }, { type: 'abandon' }, ['m-1'], []],
  [deadLetter('A'), { type: 'complete' }, [], ['m-0 A']],
  [{ type: 'abandon' }, { type: 'complete' }, ['m-0'], []],
  [deadLetter('A'), deadLetter('B'), [], ['m-0 A', 'm-1 B']],
])(
  'through the gate, %j beside %j each get their own outcome',
  async (first, second, live, dead) => {
    const { queue, receiver, messages } = await twoNeighbours();
    await Promise.all([
      settle(receiver, messages[0], first),
      settle(receiver, messages[1], second),
    ]);

    expect((await rig.peek(queue)).map(({ messageId }) => messageId)).toEqual(live);
    const letters = await rig.deadLetters(queue, dead.length);
    expect(letters.map((letter) => `${letter.messageId} ${letter.deadLetterReason}`)).toEqual(dead);
  },
);

test('handlers that finish together lose and misroute nothing', async () => {
  const queueName = await rig.bus.createQueue();
  await rig.sendNumbers(queueName, 800);
  let together = deferred();
  let arrived = 0;
  await rig.worker({
    queueName,
    async handler(number) {
      const { promise, resolve } = together;
      if (++arrived % 16 === 0) {
        together = deferred();
        resolve();
      }
      await promise;
      if (number % 10 === 0) throw new PermanentError(`order ${number}`);
    },
  });

  await rig.emptied(queueName);
  for (const letter of await rig.deadLetters(queueName, 80)) {
    expect(Number(letter.body) % 10).toBe(0);
    expect(letter.deadLetterErrorDescription).toBe(`PermanentError: order ${letter.body}`);
  }
});
