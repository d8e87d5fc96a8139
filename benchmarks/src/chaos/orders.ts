import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

import type { ServiceBusMessage } from '@azure/service-bus';

/** What an order does to its handler. */
export type Fate = 'succeeds' | 'flaky' | 'short-lived' | 'invalid' | 'hopeless';

const SHORT_LIFETIME_MS = 4_000;

/** A number from 0 up to 1 that depends only on its arguments. */
export function draw(seed: number, purpose: string, index: number): number {
  return createHash('md5').update(`${seed} ${purpose} ${index}`).digest().readUInt32BE() / 2 ** 32;
}

export function fateOf(seed: number, number: number): Fate {
  const roll = draw(seed, 'fate', number);
  if (roll < 0.75) return 'succeeds';
  if (roll < 0.88) return 'flaky';
  if (roll < 0.93) return 'short-lived';
  return roll < 0.99 ? 'invalid' : 'hopeless';
}

export function failsOn(fate: Fate, attempt: number): boolean {
  return (
    fate === 'hopeless' ||
    (fate === 'flaky' && attempt <= 2) ||
    (fate === 'short-lived' && attempt === 1)
  );
}

// Parsing and writing this again would change both numbers.
const bodyOf = (number: number): Buffer =>
  Buffer.from(`{"order":${number},"card":9007199254740993,"amount":10.50}`);

const propertiesOf = (number: number) => ({
  Number: number,
  TenantId: `tenant-${number % 7}`,
  salt: Buffer.from([number % 256]),
});

export function orderMessage(seed: number, number: number): ServiceBusMessage {
  return {
    messageId: `order-${number}`,
    correlationId: `basket-${number}`,
    body: bodyOf(number),
    // The SDK sends a binary property, though its types leave that out.
    applicationProperties: propertiesOf(number) as unknown as Record<string, string>,
    timeToLive: fateOf(seed, number) === 'short-lived' ? SHORT_LIFETIME_MS : undefined,
  };
}

export interface Seen {
  body: unknown;
  correlationId?: unknown;
  applicationProperties?: Record<string, unknown>;
}

export const numberOf = (seen: Seen): number => Number(seen.applicationProperties?.Number);

export function isIntact(seen: Seen): boolean {
  const number = numberOf(seen);
  const { TenantId, salt } = seen.applicationProperties ?? {};
  return (
    seen.correlationId === `basket-${number}` &&
    isDeepStrictEqual(
      [seen.body, { Number: number, TenantId, salt }],
      [bodyOf(number), propertiesOf(number)],
    )
  );
}
