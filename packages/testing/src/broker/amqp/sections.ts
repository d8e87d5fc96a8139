import type { Typed } from 'rhea';

import { BrokerError } from '../errors';
import { amqp } from './codec';

export const HEADER = 0x70;
export const ANNOTATIONS = 0x72;
export const PROPERTIES = 0x73;
export const APPLICATION_PROPERTIES = 0x74;
export const DATA = 0x75;
export const VALUE = 0x77;
export const FOOTER = 0x78;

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

export function sectionsOf(message: Buffer): Section[] {
  const reader = new (amqp().types.Reader)(message);
  const sections: Section[] = [];
  try {
    while (reader.remaining() > 0) {
      const start = reader.position;
      const value = reader.read();
      const code: number = value.descriptor?.value;
      if (!(code >= HEADER && code <= FOOTER) || reader.remaining() < 0) throw new RangeError();
      if (code < DATA && !Array.isArray(value.value)) throw new RangeError();
      sections.push({ code, value, start, end: reader.position });
    }
  } catch {
    throw new BrokerError('ArgumentError', 'The bytes that were sent are not an AMQP message.');
  }
  return sections;
}

export const valueIn = (sections: readonly Section[], code: number): Typed | undefined =>
  sections.find((section) => section.code === code)?.value;
