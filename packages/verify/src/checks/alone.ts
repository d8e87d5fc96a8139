// A busy application's queue is often empty. Its consumer should get one test message, and not a hundred.

import { hasCode } from '@holdfast/service-bus';

import type { ScratchEntity } from '../scratch/entity';
import type { Check } from './check';

/** How long a consumer is given to take the message. */
const WAIT_MS = 2_000;

/** A consumer that retries the message leaves a copy, which has another id. */
async function isStillThere(entity: ScratchEntity, messageId: string): Promise<boolean> {
  try {
    const receiver = entity.hasSessions ? await entity.acceptSession(messageId) : entity.receiver;
    const [message] = await entity.receiveFor(entity.run.timeoutMs, 1, receiver);
    return message?.messageId === messageId;
  } catch (error) {
    if (hasCode(error, 'SessionCannotBeLocked')) return false;
    throw error;
  }
}

export const alone: Check = {
  name: 'alone',
  assumption: 'Nothing else receives from the scratch entities',
  async run(scratch) {
    const sent = new Map<ScratchEntity, string>();
    for (const role of scratch.usableRoles()) {
      const entity = await scratch.entity(role);
      const message = entity.message();
      if (entity.hasSessions) message.fields.sessionId = message.messageId;
      await entity.send([message]);
      sent.set(entity, message.messageId);
    }
    await scratch.run.sleep(WAIT_MS);
    for (const [entity, messageId] of sent)
      if (!(await isStillThere(entity, messageId))) entity.noteConsumer();
    for (const entity of sent.keys()) entity.requireUnused();
  },
};
