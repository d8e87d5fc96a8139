import { classify } from '@holdfast/classification';
import { describeError, fingerprint, log } from '@holdfast/core';
import { decodeMessage, type MessageContent } from '@holdfast/service-bus';

import { UnreadableRecordError } from '../archive/record';
import type { Change, StoredEntry, StoredRecord } from '../archive/store';
import { freshCopy, lineageOf } from '../dead-letter';
import { pausing, type Persist } from '../pause';
import type { Transport } from '../transports/transport';
import { holdOn, isExpired, type Hold } from './eligibility';
import type { ReplaySettings } from './options';

/** A record, with the copy that is sent for it. */
export interface Parcel {
  entry: StoredEntry;
  copy: MessageContent;
  /** The id of any trace that the copy leaves. */
  lineage: string;
  /** An earlier replay may have sent it without marking it, so the broker may drop the copy as a duplicate. */
  mayBeRepeat: boolean;
}

/** Told what became of each record, once. */
export type Count = (outcome: Hold | 'sent' | 'failed') => void;

function parcelOf({ entry, bytes }: StoredRecord, target: string): Parcel {
  const replays = entry.replays + entry.timesReplayed + 1;
  const copy = freshCopy(decodeMessage(bytes), entry, {
    // It changes only when a replay is marked, so what is sent again after a crash has the same id.
    copyId: fingerprint([entry.id, entry.timesReplayed]),
    target,
    expiresAt: isExpired(entry) ? undefined : entry.expiresAt,
    replays,
  });
  const lineage = lineageOf(entry.messageId, entry.enqueuedAt.getTime(), replays);
  return { entry, copy, lineage, mayBeRepeat: entry.claimedUntil !== undefined };
}

function concernsTheMessage(error: unknown): boolean {
  const { kind, reason } = classify(error);
  // The broker's word for a message that lacks the session id which its queue requires.
  return kind === 'permanent' || reason === 'InvalidOperationError';
}

/** Claims, sends and marks batches of records, in that order. */
export class Courier {
  private readonly waitForBroker: Persist;
  private readonly waitForArchive: Persist;

  constructor(
    private readonly settings: ReplaySettings,
    private readonly count: Count,
  ) {
    const { leaseMs, logger } = settings;
    // Sending ends well within the lease, so that nobody takes over a record that is on its way.
    this.waitForBroker = pausing('The broker is busy, so replay is paused', leaseMs / 4, logger);
    this.waitForArchive = pausing('The archive is down, so replay is paused', leaseMs, logger);
  }

  /** Gives what it sent. It throws when the archive or the whole queue is the trouble. */
  async deliver(entries: StoredEntry[], target: string, transport: Transport): Promise<Parcel[]> {
    const parcels = await this.claim(await this.pack(entries, target));
    const errors = new Map<Parcel, unknown>();
    await Promise.all(
      parcels.map((parcel) =>
        this.waitForBroker(() => transport.send(target, parcel.copy)).catch((error: unknown) =>
          errors.set(parcel, error),
        ),
      ),
    );
    const sent = parcels.filter((parcel) => !errors.has(parcel));
    const [error] = errors.values();
    const isQueueDown = errors.size > 0 && sent.length === 0 && !concernsTheMessage(error);
    sent.forEach(() => this.count('sent'));
    if (!isQueueDown) errors.forEach((refusal, { entry }) => this.fail(entry, refusal));

    await this.change(sent, ({ timesReplayed }) => ({
      status: 'replayed',
      timesReplayed: timesReplayed + 1,
      replayedAt: new Date(),
      replayedTo: target,
      claimedUntil: undefined,
    }));
    await this.release(errors);
    if (isQueueDown) throw error;
    return sent;
  }

  /** Reads the records afresh, since the list that named them may be minutes old. */
  private async pack(entries: StoredEntry[], target: string): Promise<Parcel[]> {
    const records = await this.waitForArchive(
      () => this.settings.archive.store.readAll(entries),
      this.settings.signal,
    );
    const parcels: Parcel[] = [];
    for (const [index, record] of records.entries()) {
      if (record instanceof UnreadableRecordError) {
        this.fail(entries[index] as StoredEntry, record);
        continue;
      }
      const hold = record && holdOn(record.entry, this.settings);
      if (record && !hold) parcels.push(parcelOf(record, target));
      else this.count(hold ?? 'claimed');
    }
    return parcels;
  }

  private async claim(parcels: Parcel[]): Promise<Parcel[]> {
    const { archive, leaseMs } = this.settings;
    const claimedUntil = new Date(Date.now() + leaseMs);
    const entries = parcels.map(({ entry }) => entry);
    const ours = await archive.store.update(entries, () => ({ claimedUntil }));
    return parcels.flatMap((parcel) => {
      const entry = ours.find(({ id }) => id === parcel.entry.id);
      if (!entry) this.count('claimed');
      return entry ? { ...parcel, entry } : [];
    });
  }

  /** A claim that has lapsed, and was not removed, is how the next replay knows of a possible repeat. */
  private async release(errors: Map<Parcel, unknown>): Promise<void> {
    const mayHaveArrived = (parcel: Parcel): boolean =>
      parcel.mayBeRepeat || classify(errors.get(parcel)).mayHaveSucceeded;
    const unsent = [...errors.keys()];
    const refused = unsent.filter((parcel) => !mayHaveArrived(parcel));
    await this.change(unsent.filter(mayHaveArrived), () => ({ claimedUntil: new Date() }));
    await this.change(refused, () => ({ claimedUntil: undefined }));
  }

  private async change(parcels: Parcel[], change: (entry: StoredEntry) => Change): Promise<void> {
    const entries = parcels.map(({ entry }) => entry);
    await this.waitForArchive(() => this.settings.archive.store.update(entries, change));
  }

  private fail({ id, messageId }: StoredEntry, error: unknown): void {
    const fields = { id, messageId, error: describeError(error) };
    log(this.settings.logger, 'error', fields, 'A record could not be replayed');
    this.count('failed');
  }
}
