import { HoldfastError } from '@holdfast/core';
import type { ReceivedMessage } from '@holdfast/recovery';

/** `archived` waits for someone. The other two are dealt with, and are what `prune` deletes. */
export type RecordStatus = 'archived' | 'replayed' | 'discarded';

export const STATUSES: readonly RecordStatus[] = ['archived', 'replayed', 'discarded'];

/** What is known of a dead letter without reading its message. Long text is cut, and secrets are masked. */
export interface DeadLetterFacts {
  system: 'servicebus' | 'storagequeue';
  /** The host name of its namespace or storage account. */
  host?: string;
  /** A queue's name or `topic/subscriptions/name`, in lower case. */
  source: string;
  /** The path of the dead-letter queue that held it. */
  foundIn: string;
  /** The queue to which it can be sent again. A subscription without a retry queue has none. */
  target?: string;
  /** The id that it was first sent with. */
  messageId: string;
  correlationId?: string;
  /** `Unknown` when whoever dead-lettered it gave none. */
  reason: string;
  description?: string;
  errorType?: string;
  attempts?: number;
  /** When the original was enqueued. */
  enqueuedAt: Date;
  firstFailedAt?: Date;
  /** The broker keeps no such time, so unless holdfast dead-lettered it, this is when it was last enqueued. */
  deadLetteredAt: Date;
  expiresAt?: Date;
  /** How often triage had sent it back. */
  roundTrips: number;
  /** How often it had been replayed before it was dead-lettered this time. */
  replays: number;
}

/** A record without its message. */
export interface ArchiveEntry extends DeadLetterFacts {
  /** The record's own id, for `archive.get`. */
  id: string;
  status: RecordStatus;
  archivedAt: Date;
  /** The size of the stored message, properties included. */
  sizeBytes: number;
  /** How often this record was replayed. */
  timesReplayed: number;
  replayedAt?: Date;
  replayedTo?: string;
  discardedAt?: Date;
  discardReason?: string;
  /** While this lies ahead, a replay is sending the record. */
  claimedUntil?: Date;
  /** The run that edited it. From then on a replay sends the edit, and never the original. */
  editedIn?: string;
  /** The runs that sent or discarded it, as they are stored. `recordHistory` reads them. */
  runs?: string;
}

/** A message as its sender wrote it. */
export interface ArchivedMessage extends ReceivedMessage {
  /** It was sent as an AMQP value or sequence, of which `body` is the text or JSON in UTF-8. */
  isAmqpValue?: true;
}

/** A record with its message. */
export interface ArchiveRecord extends ArchiveEntry {
  message: ArchivedMessage;
}

export const isClaimed = ({ claimedUntil }: ArchiveEntry, now: number): boolean =>
  claimedUntil !== undefined && claimedUntil.getTime() > now;

/** The archive has no record with this id. */
export class RecordNotFoundError extends HoldfastError {
  override name = 'RecordNotFoundError';
}

/** A record is damaged, or in a format newer than this release. */
export class UnreadableRecordError extends HoldfastError {
  override name = 'UnreadableRecordError';
}

/** A record may or may not match `where` or `containing`, because its body cannot be read. */
export class UnsearchedBodyError extends UnreadableRecordError {
  override name = 'UnsearchedBodyError';

  constructor(
    readonly recordId: string,
    readonly problem: string,
  ) {
    super(`The record "${recordId}" could not be searched. ${problem}`);
  }
}

/** For `catch`: a damaged record becomes a value, and a failure of the store stays an error. */
export function asUnreadable(error: unknown): UnreadableRecordError {
  if (error instanceof UnreadableRecordError) return error;
  throw error;
}
