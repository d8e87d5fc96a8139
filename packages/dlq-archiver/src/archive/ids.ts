import { brokerIdentity, type BrokerMessage } from '@holdfast/service-bus';

import type { DeadLetterFacts } from './record';

const LATEST_TIME = Date.UTC(9999, 0);
const ID = /^(.+)\/(\d{8}T\d{9}Z-\d{6}-[\da-f]{8})$/s;

/** `20260301T221507123Z`, which sorts as time does. */
export function timeKey(time: Date): string {
  const inRange = Math.min(Math.max(time.getTime(), 0), LATEST_TIME);
  return new Date(inRange).toISOString().replace(/[-:.]/g, '');
}

/**
 * Made only of what the broker says of the message, so that every archiver computes the same id.
 * The end of the sequence number keeps the order within a millisecond.
 */
export function recordId(facts: DeadLetterFacts, message: BrokerMessage): string {
  const order = message.sequenceNumber.slice(-6).padStart(6, '0');
  const identity = brokerIdentity(`${facts.host}/${facts.foundIn}`, message).slice(0, 8);
  return `${facts.source}/${timeKey(facts.deadLetteredAt)}-${order}-${identity}`;
}

export interface RecordAddress {
  source: string;
  key: string;
}

export function parseRecordId(id: string): RecordAddress | undefined {
  const [, source, key] = ID.exec(id) ?? [];
  return source && key ? { source, key } : undefined;
}
