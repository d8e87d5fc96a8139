import type { Clock } from '@holdfast/core';
import { leaseServiceBus, stampProperties } from '@holdfast/service-bus';
import type { LocalBroker, LocalMessage } from '@holdfast/testing';

import { messageOf } from './orders';

export const MINUTE_MS = 60_000;
export const OUTAGE_MINUTES = 48;
export const OUTAGE_ERROR = 'HttpError: https://payments.example answered with HTTP status 503.';

/** Messages that were dead-lettered for one cause, before the demo began. */
interface DeadLetterGroup {
  entity: string;
  count: number;
  minutesAgo: [from: number, to: number];
  reason: string;
  errorType?: string;
  attempts?: number;
  description: string;
  message(number: number): LocalMessage;
}

// A sender's text can be anything. The page must show it, and never run it.
const MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>';

const GROUPS: DeadLetterGroup[] = [
  {
    entity: 'orders',
    count: 312,
    minutesAgo: [OUTAGE_MINUTES - 2, 9],
    reason: 'RetriesExhausted',
    errorType: 'HttpError',
    attempts: 10,
    description: OUTAGE_ERROR,
    message: (number) => messageOf('order', number),
  },
  {
    entity: 'orders',
    count: 37,
    minutesAgo: [105, 70],
    reason: 'UnknownCurrency',
    errorType: 'PermanentError',
    attempts: 1,
    description: 'PermanentError: The currency "EURO" is not known.',
    message: (number) => messageOf('order', number, { currency: 'EURO' }),
  },
  {
    entity: 'orders',
    count: 2,
    minutesAgo: [88, 30],
    reason: 'UnreadableBody',
    errorType: 'SyntaxError',
    attempts: 1,
    description: `The body is not JSON. It starts with ${MARKUP}`,
    message: (number) => ({
      messageId: `order-${number}`,
      applicationProperties: { Channel: '<b>partner</b>', Referrer: 'javascript:alert(3)' },
      body: Buffer.from(`${MARKUP}\n<h1>502 Bad Gateway</h1>\n\u001b[31m\u202egnp.exe`),
    }),
  },
  {
    entity: 'refunds',
    count: 86,
    minutesAgo: [OUTAGE_MINUTES, 3],
    reason: 'MaxDeliveryCountExceeded',
    description: 'Message could not be consumed after 10 delivery attempts.',
    message: (number) => messageOf('refund', number),
  },
  {
    entity: 'order-events/subscriptions/email',
    count: 14,
    minutesAgo: [112, 96],
    reason: 'RetriesExhausted',
    errorType: 'Error',
    attempts: 10,
    description: 'Error: getaddrinfo EAI_AGAIN smtp.mail.example',
    message: (number) => messageOf('confirmation', number),
  },
];

/** The broker's clock, which can be set back to enqueue a message in the past. */
export interface SettableClock extends Clock {
  behindMs: number;
}

// Failures build up and tail off, as they do in a real incident.
function minutesAgoOf(index: number, { count, minutesAgo: [from, to] }: DeadLetterGroup): number {
  const share = Math.acos(1 - (2 * (index + 0.5)) / count) / Math.PI;
  return from + (to - from) * share;
}

/** Fills the dead-letter queues with the two hours before the demo. */
export async function createHistory(broker: LocalBroker, clock: SettableClock): Promise<void> {
  const { client, release } = leaseServiceBus(broker.connectionString);
  let number = 10_000;
  for (const group of GROUPS) {
    const { entity, count, reason, errorType, attempts } = group;
    const [queueOrTopic = entity] = entity.split('/');
    const receiver = client.createReceiver(entity, { maxAutoLockRenewalDurationInMs: 0 });
    for (let index = 0; index < count; index++) {
      clock.behindMs = Math.round(minutesAgoOf(index, group) * MINUTE_MS);
      broker.send(queueOrTopic, group.message(number + index));
    }
    clock.behindMs = 0;
    for (const end = number + count; number < end;) {
      for (const message of await receiver.receiveMessages(end - number)) {
        number++;
        const deadLetteredAt = Number(message.enqueuedTimeUtc) + 20_000;
        await receiver.deadLetterMessage(message, {
          ...(errorType && stampProperties({ attempts, errorType, deadLetteredAt })),
          deadLetterReason: reason,
          deadLetterErrorDescription: group.description,
        });
      }
    }
    await receiver.close();
  }
  await release();
}
