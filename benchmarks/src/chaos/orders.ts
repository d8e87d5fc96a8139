import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

import type { ServiceBusMessage } from '@azure/service-bus';
import rhea from 'rhea';

/** What an order does to its handler. */
export type OrderKind = 'succeeds' | 'flaky' | 'short-lived' | 'invalid' | 'hopeless';

// Spread, so that on any machine some expire untried, some expire as copies, and some are handled.
const SHORT_LIFETIMES_MS = { least: 500, spread: 8_000 };

/** A number from 0 up to 1 that depends only on its arguments. */
export function draw(seed: number, purpose: string, index: number): number {
  return createHash('md5').update(`${seed} ${purpose} ${index}`).digest().readUInt32BE() / 2 ** 32;
}

export function kindOf(seed: number, number: number): OrderKind {
  const roll = draw(seed, 'kind', number);
  if (roll < 0.75) return 'succeeds';
  if (roll < 0.88) return 'flaky';
  if (roll < 0.93) return 'short-lived';
  return roll < 0.99 ? 'invalid' : 'hopeless';
}

export function failsOn(kind: OrderKind, attempt: number): boolean {
  return (
    kind === 'hopeless' ||
    (kind === 'flaky' && attempt <= 2) ||
    (kind === 'short-lived' && attempt === 1)
  );
}

function lifetimeMsOf(seed: number, number: number): number | undefined {
  if (kindOf(seed, number) !== 'short-lived') return undefined;
  const { least, spread } = SHORT_LIFETIMES_MS;
  return least + Math.floor(spread * draw(seed, 'lifetime', number));
}

// Parsing and writing this again would change both numbers.
const bodyOf = (number: number): Buffer =>
  Buffer.from(`{"order":${number},"card":9007199254740993,"amount":10.50}`);

const propertiesOf = (number: number) => ({
  Number: number,
  TenantId: `tenant-${number % 7}`,
  Trace: createHash('md5').update(`${number}`).digest(),
});

export function orderMessage(seed: number, number: number): ServiceBusMessage {
  const properties = propertiesOf(number);
  const typed = { ...properties, Trace: rhea.types.wrap_uuid(properties.Trace) };
  return {
    messageId: `order-${number}`,
    correlationId: `basket-${number}`,
    body: bodyOf(number),
    // The SDK sends a UUID property, though its types leave that out.
    applicationProperties: typed as unknown as Record<string, string>,
    timeToLive: lifetimeMsOf(seed, number),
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
  const { TenantId, Trace } = seen.applicationProperties ?? {};
  return (
    seen.correlationId === `basket-${number}` &&
    isDeepStrictEqual(
      [seen.body, { Number: number, TenantId, Trace }],
      [bodyOf(number), propertiesOf(number)],
    )
  );
}
