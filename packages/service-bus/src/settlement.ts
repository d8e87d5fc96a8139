import type { DeadLetterOptions, ServiceBusReceiver } from '@azure/service-bus';
import { errorLine, safeText, sleep } from '@holdfast/core';
import type { Outcome } from '@holdfast/recovery';

import type { SdkMessage } from './codec/sdk';
import { stampProperties } from './copies/counters';
import { hasCode, isLockLost } from './errors';
import { isLinkOpen, withoutLink } from './sdk/link-state';
import { inCompletionsTurn, inOwnTurn } from './sdk/settlement-gate';

export type Settler = Pick<
  ServiceBusReceiver,
  'completeMessage' | 'abandonMessage' | 'deadLetterMessage'
>;

export interface DeadLetterSettlement {
  type: 'dead-letter';
  reason: string;
  description: string;
  properties: Record<string, string | number | Date>;
}

export type Settlement = { type: 'complete' | 'abandon' } | DeadLetterSettlement;

const MAX_DEAD_LETTER_TEXT = 4_096;
const RETRY_DELAYS_MS = [100, 500, 2_000, 2_000];

export function deadLetterSettlement(
  reason: string,
  { error, detail }: Pick<Outcome, 'error' | 'detail'>,
  attempts: number,
): DeadLetterSettlement {
  const description = [error && errorLine(error), detail].filter(Boolean).join(' ');
  return {
    type: 'dead-letter',
    reason: safeText(reason, MAX_DEAD_LETTER_TEXT),
    description: safeText(description, MAX_DEAD_LETTER_TEXT),
    properties: stampProperties({ attempts, errorType: error?.type, deadLetteredAt: Date.now() }),
  };
}

/** How to settle the original once an outcome's copy, if it has one, is sent. */
export function settlementFor(outcome: Outcome, attempt: number): Settlement {
  if (outcome.action === 'dead-letter')
    return deadLetterSettlement(outcome.reason, outcome, attempt);
  // Abandoning a lost lock fails, but frees the message's slot on the link.
  return {
    type: outcome.action === 'abandon' || outcome.action === 'release' ? 'abandon' : 'complete',
  };
}

function settleNow(settler: Settler, message: SdkMessage, settlement: Settlement): Promise<void> {
  if (settlement.type === 'complete') return settler.completeMessage(message);
  if (settlement.type !== 'dead-letter') return settler.abandonMessage(message);
  const { reason, description, properties } = settlement;
  // The SDK's types demand both texts, but it sends an absent one as nothing.
  const texts = {
    deadLetterReason: reason || undefined,
    deadLetterErrorDescription: description || undefined,
  };
  return settler.deadLetterMessage(message, { ...properties, ...(texts as DeadLetterOptions) });
}

function settleThroughGate(
  settler: Settler,
  message: SdkMessage,
  settlement: Settlement,
): Promise<void> {
  const inTurn = settlement.type === 'complete' ? inCompletionsTurn : inOwnTurn;
  // After a reconnection the SDK would settle on the dead link, and wait in vain for the answer.
  return inTurn(() =>
    settleNow(settler, isLinkOpen(message) ? message : withoutLink(message), settlement),
  );
}

const mayPass = (error: unknown): boolean =>
  !isLockLost(error) &&
  hasCode(error, 'ServiceBusy', 'ServiceTimeout', 'ServiceCommunicationProblem', 'GeneralError');

/** For a message whose properties leave no room: first only the reason, then nothing. */
function withLessText(settlement: Settlement): Settlement | undefined {
  if (settlement.type !== 'dead-letter' || !settlement.reason) return undefined;
  const hasMoreThanReason = Object.keys(settlement.properties).length > 0;
  return {
    type: 'dead-letter',
    reason: hasMoreThanReason ? settlement.reason : '',
    description: '',
    properties: {},
  };
}

/** Settles through the gate, and tries again for a few seconds if the broker is busy or unreachable. */
export async function settle(
  settler: Settler,
  message: SdkMessage,
  settlement: Settlement,
): Promise<void> {
  for (let retry = 0; ; retry++) {
    try {
      // A link takes one settlement per message, even a refused one.
      return await settleThroughGate(
        settler,
        retry === 0 ? message : withoutLink(message),
        settlement,
      );
    } catch (error) {
      const shorter =
        hasCode(error, 'MessageSizeExceeded', 'QuotaExceeded') && withLessText(settlement);
      if (shorter) return settle(settler, withoutLink(message), shorter);
      const delayMs = RETRY_DELAYS_MS[retry];
      if (delayMs === undefined || !mayPass(error)) throw error;
      await sleep(delayMs);
    }
  }
}
