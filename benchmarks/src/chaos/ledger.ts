import { readFileSync } from 'node:fs';

import type { ServiceBusReceivedMessage } from '@azure/service-bus';

import { kindOf, isIntact, numberOf, type OrderKind } from './orders';

export interface Findings {
  handled: number;
  deadLettered: number;
  /** Short-lived orders that ran once, and whose copy then waited past their expiry. */
  expiredCopies: number;
  /** Neither handled nor in the dead-letter queue. */
  lost: number;
  /** Dead-lettered for a reason that is not its own. */
  misrouted: number;
  altered: number;
  /** Outcomes beyond the first: a second success, or a second dead letter. */
  duplicates: number;
}

const isOriginal = (letter: ServiceBusReceivedMessage): boolean =>
  letter.messageId === `order-${numberOf(letter)}`;

const isExpiredCopy = (letter: ServiceBusReceivedMessage): boolean =>
  letter.deadLetterReason === 'MessageExpired' && !isOriginal(letter);

function hasRightReason(kind: OrderKind, letter: ServiceBusReceivedMessage): boolean {
  const namesItself =
    letter.deadLetterErrorDescription?.includes(`order ${numberOf(letter)} `) ?? false;
  switch (letter.deadLetterReason) {
    case 'PermanentError':
      return kind === 'invalid' && namesItself;
    case 'RetriesExhausted':
    case 'MaxDeliveryCountExceeded':
      return kind === 'hopeless';
    case 'MessageExpired':
      return kind === 'short-lived';
    case 'TTLExpiredException':
      // A queue on its defaults drops what expires. That may happen to an original, never to a copy.
      return kind === 'short-lived' && isOriginal(letter);
    default:
      return false;
  }
}

/** Checks every order that was sent against the handlers' ledger and the dead-letter queue. */
export function audit(
  ledgerPath: string,
  letters: ServiceBusReceivedMessage[],
  seed: number,
  sent: number,
): Findings {
  const lines = readFileSync(ledgerPath, 'utf8').split('\n');
  const noted = (word: string): number[] =>
    lines.filter((line) => line.startsWith(word)).map((line) => Number(line.slice(word.length)));
  const handled = noted('handled');
  const deadLettered = letters.map(numberOf);
  const ended = new Set([...handled, ...deadLettered]);
  return {
    handled: new Set(handled).size,
    deadLettered: new Set(deadLettered).size,
    expiredCopies: new Set(letters.filter(isExpiredCopy).map(numberOf)).size,
    lost: Array.from({ length: sent }, (_, number) => number).filter((number) => !ended.has(number))
      .length,
    misrouted: letters.filter((letter) => !hasRightReason(kindOf(seed, numberOf(letter)), letter))
      .length,
    altered: noted('altered').length + letters.filter((letter) => !isIntact(letter)).length,
    duplicates: handled.length + deadLettered.length - ended.size,
  };
}
