// Whether an entity may be used as scratch. Nothing is sent before every entity has passed.

import { describeError, HoldfastError, OptionError } from '@holdfast/core';
import type { EntityDirectory } from '@holdfast/dlq-archiver';
import { hasCode, peekPages, subscriptionAt } from '@holdfast/service-bus';

import { lacksRights, NotTried, textOf } from '../result';
import type { ScratchEntity } from './entity';

const refuse = ({ path }: ScratchEntity, problem: string): OptionError =>
  new OptionError(`verify: "${path}" ${problem} Nothing was sent.`);

const USE_SCRATCH = 'Name an empty one that nothing else uses.';

async function countByPeeking(entity: ScratchEntity): Promise<Record<string, number>> {
  const transfer = entity.openReceiver(`${entity.path}/$Transfer/$DeadLetterQueue`);
  const waiting = await entity.peekAll();
  const dead = await entity.deadLetters.peekAll();
  // A check of its own says whether this queue can be read.
  const undeliverable = await peekPages(transfer, { limit: 1 })
    .next()
    .catch(() => undefined);
  const inState = (wanted: string): number =>
    waiting.filter(({ state }) => state === wanted).length;
  const [scheduled, deferred] = [inState('scheduled'), inState('deferred')];
  return {
    active: waiting.length - scheduled - deferred,
    scheduled,
    deferred,
    'dead-lettered': dead.length + (undeliverable?.value ? 1 : 0),
  };
}

function requireEmpty(entity: ScratchEntity, counts: Record<string, number>, how: string): void {
  const found = Object.entries(counts).filter(([, count]) => count > 0);
  if (found.length === 0) return;
  const list = found.map(([state, count]) => `${count} ${state}`).join(', ');
  throw refuse(entity, `is not empty: ${how} ${list}. ${USE_SCRATCH}`);
}

async function requireRightKind(entity: ScratchEntity): Promise<void> {
  if (entity.hasSessions) await (await entity.acceptSession(entity.run.mark)).close();
  else await entity.receiveFor(0, 1);
}

function explained(entity: ScratchEntity, error: unknown): unknown {
  const { message } = describeError(error);
  if (error instanceof OptionError) return error;
  if (error instanceof NotTried) return refuse(entity, `is in use. ${USE_SCRATCH}`);
  if (hasCode(error, 'MessagingEntityNotFound'))
    return refuse(entity, 'does not exist. Create it, or check the name and the connection.');
  if (lacksRights(error))
    return refuse(entity, 'cannot be checked for messages: the connection needs the Listen right.');
  if (/auto-?forward/i.test(message))
    return refuse(
      entity,
      'forwards its messages or its dead letters, so they would be left elsewhere.',
    );
  if (/session/i.test(message))
    return refuse(
      entity,
      entity.hasSessions ? 'must require sessions.' : 'must not require sessions.',
    );
  return new HoldfastError(
    `verify: "${entity.path}" could not be opened, so nothing was sent. ${textOf(error)}`,
    { cause: error },
  );
}

export async function admit(
  entity: ScratchEntity,
  directory: EntityDirectory | undefined,
): Promise<void> {
  try {
    requireEmpty(entity, await countByPeeking(entity), 'a peek shows');
    // Peeks are among the things in question, so the broker's own counts must agree, if it gives them.
    const [info] = (await directory?.at(entity.path)) ?? [];
    if (info) {
      const { active, scheduled, deadLettered, transferDeadLettered } = info;
      const counts = { active, scheduled, 'dead-lettered': deadLettered + transferDeadLettered };
      requireEmpty(entity, counts, 'the broker, whose counts can lag, reports');
    }
    await requireRightKind(entity);
  } catch (error) {
    throw explained(entity, error);
  }
}

/** What is sent to a topic reaches all of its subscriptions. Without Manage rights they cannot be listed, and it says false. */
export async function isOnlySubscription(
  entity: ScratchEntity,
  directory: EntityDirectory | undefined,
): Promise<boolean> {
  const all = await directory?.at(subscriptionAt(entity.path)!.topicName!);
  if (!all || all.length === 1) return all !== undefined;
  throw refuse(
    entity,
    "is not its topic's only subscription, and the others would get the test messages too.",
  );
}
