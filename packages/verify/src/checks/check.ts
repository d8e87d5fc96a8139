import { fromSdk, type SdkMessage } from '@holdfast/service-bus';

import { NotTried } from '../result';
import type { ScratchEntity } from '../scratch/entity';
import type { Scratch } from '../scratch/scratch';

/** One thing that holdfast assumes, and how to try it. */
export interface Check {
  name: string;
  /** Short enough for one line of a table in 80 columns. */
  assumption: string;
  /** Resolves if the assumption holds, perhaps with a remark. */
  run(scratch: Scratch): Promise<string | void>;
}

export const idsOf = (messages: readonly { messageId?: unknown }[]): string[] =>
  messages.map(({ messageId }) => String(messageId));

/** The number at the end of each id, which is all that tells one run's messages apart. */
export const numbersOf = (messages: readonly { messageId?: unknown }[]): number[] =>
  idsOf(messages).map((id) => Number(id.slice(id.lastIndexOf('-') + 1)));

export const sortedNumbersOf = (messages: readonly { messageId?: unknown }[]): number[] =>
  numbersOf(messages).sort((a, b) => a - b);

/** From 1, as holdfast counts. */
export const deliveryOf = (message: SdkMessage): number => fromSdk(message).deliveryCount;

/** For a message that did not come back after it was abandoned: the entity may allow it no second delivery. */
export async function unlessOutOfDeliveries(entity: ScratchEntity, error: unknown): Promise<never> {
  const dead = await entity.deadLetters.peek();
  if (!dead.some(({ deadLetterReason }) => deadLetterReason === 'MaxDeliveryCountExceeded'))
    throw error;
  throw new NotTried('settings', `MaxDeliveryCount of "${entity.path}" must be at least 2.`);
}
