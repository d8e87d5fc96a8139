import type { DeadLetterOptions, ServiceBusReceiver } from '@azure/service-bus';
import { safeText, sleep, systemRuntime, type Runtime } from '@holdfast/core';
import type { DeadLetterSettlement, Lease, Settlement } from '@holdfast/recovery';

import type { SdkMessage } from './codec/sdk';
import { stampProperties } from './copies/counters';
import { hasCode, isCalledInvalid, isLockLost } from './errors';
import { isLinkOpen, withoutLink } from './sdk/link-state';
import { inCompletionsTurn, inOwnTurn } from './sdk/settlement-gate';

export type Settler = Pick<
  ServiceBusReceiver,
  'completeMessage' | 'abandonMessage' | 'deadLetterMessage'
>;

/** What is written on a dead letter. */
export interface DeadLetterFields {
  reason: string;
  description: string;
  properties: Record<string, string | number | Date>;
}

type Disposition = 'complete' | 'abandon' | DeadLetterFields;

const MAX_DEAD_LETTER_TEXT = 4_096;
const RETRY_DELAYS_MS = [100, 500, 2_000, 2_000];
const RETRY_WHILE_HELD_EVERY_MS = 10_000;

export function deadLetterFields(settlement: DeadLetterSettlement, now: number): DeadLetterFields {
  const { reason, description, attempts, errorType, stepsId } = settlement;
  return {
    reason: safeText(reason, MAX_DEAD_LETTER_TEXT),
    description: safeText(description, MAX_DEAD_LETTER_TEXT),
    properties: stampProperties({ attempts, errorType, deadLetteredAt: now, stepsId }),
  };
}

/** One try through the SDK's receiver, for `settleBy` to make. */
export function settleOnce(
  settler: Settler,
  received: SdkMessage,
  disposition: Disposition,
  isRepeat: boolean,
): Promise<void> {
  // A link takes one settlement per message, even a refused one. And after a reconnection the SDK
  // would settle on the dead link, and wait in vain for the answer.
  const message = !isRepeat && isLinkOpen(received) ? received : withoutLink(received);
  if (disposition === 'complete') return settler.completeMessage(message);
  if (disposition === 'abandon') return settler.abandonMessage(message);
  const { reason, description, properties } = disposition;
  // The SDK's types demand both texts, but it sends an absent one as nothing.
  const texts = {
    deadLetterReason: reason || undefined,
    deadLetterErrorDescription: description || undefined,
  };
  return settler.deadLetterMessage(message, { ...properties, ...(texts as DeadLetterOptions) });
}

const mayPass = (error: unknown): boolean =>
  !isLockLost(error) &&
  hasCode(error, 'ServiceBusy', 'ServiceTimeout', 'ServiceCommunicationProblem', 'GeneralError');

/** For a message whose properties leave no room: first only the reason, then nothing. */
function withLessText(disposition: Disposition): DeadLetterFields | undefined {
  if (typeof disposition === 'string' || !disposition.reason) return undefined;
  const hasMoreThanReason = Object.keys(disposition.properties).length > 0;
  return { reason: hasMoreThanReason ? disposition.reason : '', description: '', properties: {} };
}

function dispositionOf(settlement: Settlement, { clock }: Runtime): Disposition {
  if (settlement.type === 'dead-letter') return deadLetterFields(settlement, clock.now());
  // Abandoning a lost lock fails, but frees the message's slot on the link.
  return settlement.type === 'release' ? 'abandon' : settlement.type;
}

/**
 * Settles through the gate, and tries again for a few seconds if the broker is busy or unreachable.
 * With a `lease` it goes on for as long as that lasts, since letting go would repeat the message's work.
 * A request that the broker calls invalid would hold its message, and its session, for ever.
 */
export async function settleBy(
  attempt: (disposition: Disposition, isRepeat: boolean) => Promise<void>,
  settlement: Settlement,
  runtime: Runtime,
  lease?: Lease,
): Promise<void> {
  let disposition = dispositionOf(settlement, runtime);
  const inTurn = disposition === 'complete' ? inCompletionsTurn : inOwnTurn;
  for (let retries = 0, isRepeat = false; ; isRepeat = true) {
    try {
      return await inTurn(() => attempt(disposition, isRepeat));
    } catch (error) {
      const shorter =
        hasCode(error, 'MessageSizeExceeded', 'QuotaExceeded') && withLessText(disposition);
      if (shorter) {
        disposition = shorter;
        continue;
      }
      if (!mayPass(error)) throw error;
      lease?.noteSettling(error);
      const delayMs = RETRY_DELAYS_MS[retries++];
      if (delayMs !== undefined) await sleep(delayMs, undefined, runtime.clock);
      else if (isCalledInvalid(error) || !(await lease?.wait(RETRY_WHILE_HELD_EVERY_MS)))
        throw error;
    }
  }
}

/** `settleBy` for a message that an SDK receiver gave. */
export function settle(
  settler: Settler,
  message: SdkMessage,
  settlement: Settlement,
  runtime: Runtime = systemRuntime,
  lease?: Lease,
): Promise<void> {
  return settleBy(
    (disposition, isRepeat) => settleOnce(settler, message, disposition, isRepeat),
    settlement,
    runtime,
    lease,
  );
}
