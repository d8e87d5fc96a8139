import { createHash } from 'node:crypto';

import type { Content } from '../amqp/content';
import { BrokerError } from '../errors';
import type { Settings } from '../options';

/*
 * On the wire, the top 16 of a sequence number's 64 bits name its partition, and each partition counts
 * for itself. The store keeps the partition above 40 bits instead, so that a number can hold it exactly.
 */
const SPAN = 2 ** 40;
const WIRE_BITS = 48n;

const FIRST_PARTITION = 51;
const PARTITIONS = 16;

/** 0 in an entity that is not partitioned. */
export const partitionOf = (sequenceNumber: number): number => Math.floor(sequenceNumber / SPAN);

export const positionOf = (sequenceNumber: number): number => sequenceNumber % SPAN;

export const startOf = (partition: number): number => partition * SPAN;

/** As rhea takes a long: a number, or its eight bytes. */
export function toWire(sequenceNumber: number): number | Buffer {
  if (sequenceNumber < SPAN) return sequenceNumber;
  const partition = BigInt(partitionOf(sequenceNumber));
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE((partition << WIRE_BITS) + BigInt(positionOf(sequenceNumber)));
  return bytes;
}

export function fromWire(long: unknown): number {
  if (!Buffer.isBuffer(long) && !Number.isInteger(long))
    throw new BrokerError('ArgumentError', 'A sequence number must be a long.');
  const exact = Buffer.isBuffer(long) ? long.readBigInt64BE() : BigInt(long as number);
  const position = Number(BigInt.asUintN(Number(WIRE_BITS), exact));
  return startOf(Number(exact >> WIRE_BITS)) + Math.min(position, SPAN - 1);
}

/** Chooses each message's partition, and hands out sequence numbers. */
export class Partitions {
  private readonly lastPositions = new Map<number, number>();
  private sends = 0;
  private peeks = 0;

  constructor(private readonly settings: Settings) {}

  /** What ties a message to one partition, if anything does. */
  keyOf({ sessionId, partitionKey, messageId }: Content): string | undefined {
    const { partitioned, duplicateDetectionWindowMs } = this.settings;
    if (!partitioned) return undefined;
    return sessionId ?? partitionKey ?? (duplicateDetectionWindowMs > 0 ? messageId : undefined);
  }

  choose(content: Content): number {
    if (!this.settings.partitioned) return 0;
    const key = this.keyOf(content);
    const draw = key === undefined ? this.sends++ : createHash('sha256').update(key).digest()[0]!;
    return FIRST_PARTITION + (draw % PARTITIONS);
  }

  nextSequenceNumber(partition: number): number {
    const position = (this.lastPositions.get(partition) ?? 0) + 1;
    this.lastPositions.set(partition, position);
    return startOf(partition) + position;
  }

  /** Where a peek begins that names no partition. In Azure the quickest answers, so here they take turns. */
  startOfPeek(): number {
    return startOf(FIRST_PARTITION + PARTITIONS - 1 - (this.peeks++ % PARTITIONS));
  }
}
