import { brokerIdentity, type BrokerMessage } from '@holdfast/service-bus';

import type { DeadLetterFacts } from './record';

const LATEST_TIME = Date.UTC(9999, 0);
const ID = /^(.+)\/(\d{8}T\d{9}Z-\d{6}-[\da-f]{8})$/s;

/** The nearest time that a key can hold. */
export const withinKeys = (time: Date): Date =>
  new Date(Math.min(Math.max(time.getTime(), 0), LATEST_TIME));

/** `20260301T221507123Z`, which sorts as time does. */
export function timeKey(time: Date): string {
  return withinKeys(time).toISOString().replace(/[-:.]/g, '');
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

export const isRecordId = (id: string): boolean => ID.test(id);

/** The hash that ends a record's id. It fits a narrow terminal, but takes a scan to find. */
export const shortIdOf = (id: string): string => id.slice(-8);

export const isShortId = (id: string): boolean => /^[\da-f]{8}$/.test(id);

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');

/** A source's name in the characters that a table's key may have. */
export function partitionOf(source: string): string {
  return source.replace(/[^\w.-]/g, (other) => (other === '/' ? ':' : `!${hex(other)}`));
}

export function sourceOfPartition(partitionKey: string): string {
  return partitionKey.replace(/:|!([\da-f]{4})/g, (_escape, code?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : '/',
  );
}

/** Text that sorts as a table lists the record. */
export function sortKeyOf(id: string): string {
  const slash = id.lastIndexOf('/');
  return `${partitionOf(id.slice(0, slash))} ${id.slice(slash + 1)}`;
}

export function compareIds(one: string, other: string): number {
  if (one === other) return 0;
  return sortKeyOf(one) < sortKeyOf(other) ? -1 : 1;
}
