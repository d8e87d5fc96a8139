import type { Typed } from 'rhea';

import { BrokerError } from '../errors';
import { amqp, newReader } from './codec';

export const HEADER = 0x70;
export const DELIVERY_ANNOTATIONS = 0x71;
export const ANNOTATIONS = 0x72;
export const PROPERTIES = 0x73;
export const APPLICATION_PROPERTIES = 0x74;
export const DATA = 0x75;
export const VALUE = 0x77;
const FOOTER = 0x78;

/** Positions in the header and properties lists. */
export const FIELD = {
  durable: 0,
  priority: 1,
  timeToLive: 2,
  messageId: 0,
  absoluteExpiryTime: 8,
  creationTime: 9,
  sessionId: 10,
} as const;

export interface Section {
  readonly code: number;
  readonly value: Typed;
  readonly start: number;
  readonly end: number;
}

function isWellFormed(code: number, value: Typed): boolean {
  const { is_list, is_map } = amqp().types;
  if (code === HEADER || code === PROPERTIES) return is_list(value);
  if (code >= DATA) return code <= FOOTER;
  return code > HEADER && is_map(value) && value.value.length % 2 === 0;
}

export function sectionsOf(message: Buffer): Section[] {
  const reader = newReader(message);
  const sections: Section[] = [];
  try {
    while (reader.remaining() > 0) {
      const start = reader.position;
      const value = reader.read();
      const code: number = value.descriptor?.value;
      if (reader.remaining() < 0 || !isWellFormed(code, value)) throw new RangeError();
      sections.push({ code, value, start, end: reader.position });
    }
  } catch {
    throw new BrokerError('ArgumentError', 'The bytes that were sent are not an AMQP message.');
  }
  return sections;
}

export const valueIn = (sections: readonly Section[], code: number): Typed | undefined =>
  sections.find((section) => section.code === code)?.value;
