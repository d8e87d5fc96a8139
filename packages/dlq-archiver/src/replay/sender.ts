import { classify } from '@holdfast/classification';
import { describeError, fingerprint, log } from '@holdfast/core';
import { decodeMessage, type MessageContent } from '@holdfast/service-bus';

import { UnreadableRecordError } from '../archive/record';
import type { Change, StoredEntry, StoredRecord } from '../archive/store';
import { freshCopy, replayKeyOf, rerunUpToOf } from '../dead-letter';
import { outageRetry, type OutageRetry } from '../outage-retry';
import type { Transport } from '../transports/transport';
import { skipReasonOf, isExpired, type SkipReason } from './eligibility';
import type { ReplaySettings } from './options';

/** A record, with the message that is sent for it. */
export interface ReplayCopy {
  entry: StoredEntry;
  message: MessageContent;
  /** Identifies this replay of the message, through its retries and dead letters. */
  replayKey: string;
  /** An earlier replay may have sent it without marking it, so the broker may drop the copy as a duplicate. */
  mayBeRepeat: boolean;
}

/** Called once for each record, with its outcome. */
export type Count = (outcome: SkipReason | 'sent' | 'failed') => void;

function replayCopyOf({ entry, bytes }: StoredRecord, target: string, now: number): ReplayCopy {
  const replays = entry.replays + entry.timesReplayed + 1;
  const original = decodeMessage(bytes);
  const message = freshCopy(original, entry, {
    // It changes only when a replay is marked, so what is sent again after a crash has the same id.
    copyId: fingerprint([entry.id, entry.timesReplayed]),
    target,
    expiresAt: isExpired(entry, now) ? undefined : entry.expiresAt,
    // Such a record gets this far only if the filter names its reason.
    rerunUpTo: rerunUpToOf(original, entry),
    replays,
  });
  const replayKey = replayKeyOf(entry.messageId, entry.enqueuedAt.getTime(), replays);
  return { entry, message, replayKey, mayBeRepeat: entry.claimedUntil !== undefined };
}

function isMessageFault(error: unknown): boolean {
  const { kind, reason } = classify(error);
  // The broker's error for a message that lacks the session id which its queue requires.
  return kind === 'permanent' || reason === 'InvalidOperationError';
}

/** Claims, sends and marks batches of records, in that order. */
export class ReplaySender {
  private readonly waitForBroker: OutageRetry;
  private readonly waitForArchive: OutageRetry;

  constructor(
    private readonly settings: ReplaySettings,
    private readonly count: Count,
  ) {
    const { leaseMs } = settings;
    // Sending ends well within the lease, so that nobody takes over a record that is on its way.
    this.waitForBroker = outageRetry(
      'The broker is busy, so replay is paused',
      leaseMs / 4,
      settings,
    );
    this.waitForArchive = outageRetry(
      'The archive is down, so replay is paused',
      leaseMs,
      settings,
    );
  }

  /** Gives the copies that were sent. Throws if the archive or the whole queue fails. */
  async send(entries: StoredEntry[], target: string, transport: Transport): Promise<ReplayCopy[]> {
    const copies = await this.claim(await this.readCopies(entries, target));
    const errors = new Map<ReplayCopy, unknown>();
    await Promise.all(
      copies.map((copy) =>
        this.waitForBroker(() => transport.send(target, copy.message)).catch((error: unknown) =>
          errors.set(copy, error),
        ),
      ),
    );
    const sent = copies.filter((copy) => !errors.has(copy));
    const [error] = errors.values();
    const isQueueDown = errors.size > 0 && sent.length === 0 && !isMessageFault(error);
    sent.forEach(() => this.count('sent'));
    if (!isQueueDown) errors.forEach((refusal, { entry }) => this.fail(entry, refusal));

    await this.change(sent, ({ timesReplayed }) => ({
      status: 'replayed',
      timesReplayed: timesReplayed + 1,
      replayedAt: this.now(),
      replayedTo: target,
      claimedUntil: undefined,
    }));
    await this.release(errors);
    if (isQueueDown) throw error;
    return sent;
  }

  /** Reads the records afresh, since the list that named them may be minutes old. */
  private async readCopies(entries: StoredEntry[], target: string): Promise<ReplayCopy[]> {
    const records = await this.waitForArchive(
      () => this.settings.archive.store.readAll(entries),
      this.settings.signal,
    );
    const copies: ReplayCopy[] = [];
    for (const [index, record] of records.entries()) {
      if (record instanceof UnreadableRecordError) {
        this.fail(entries[index] as StoredEntry, record);
        continue;
      }
      const skipReason = record && skipReasonOf(record.entry, this.settings);
      if (record && !skipReason)
        copies.push(replayCopyOf(record, target, this.settings.runtime.clock.now()));
      else this.count(skipReason ?? 'claimed');
    }
    return copies;
  }

  private async claim(copies: ReplayCopy[]): Promise<ReplayCopy[]> {
    const { archive, leaseMs, runtime } = this.settings;
    const claimedUntil = new Date(runtime.clock.now() + leaseMs);
    const entries = copies.map(({ entry }) => entry);
    const ours = await archive.store.update(entries, () => ({ claimedUntil }));
    return copies.flatMap((copy) => {
      const entry = ours.find(({ id }) => id === copy.entry.id);
      if (!entry) this.count('claimed');
      return entry ? { ...copy, entry } : [];
    });
  }

  /** Where a send may have arrived, an expired claim is left, which tells the next replay so. */
  private async release(errors: Map<ReplayCopy, unknown>): Promise<void> {
    const mayHaveArrived = (copy: ReplayCopy): boolean =>
      copy.mayBeRepeat || classify(errors.get(copy)).mayHaveSucceeded;
    const unsent = [...errors.keys()];
    const refused = unsent.filter((copy) => !mayHaveArrived(copy));
    await this.change(unsent.filter(mayHaveArrived), () => ({ claimedUntil: this.now() }));
    await this.change(refused, () => ({ claimedUntil: undefined }));
  }

  private async change(
    copies: ReplayCopy[],
    change: (entry: StoredEntry) => Change,
  ): Promise<void> {
    const entries = copies.map(({ entry }) => entry);
    await this.waitForArchive(() => this.settings.archive.store.update(entries, change));
  }

  private now(): Date {
    return new Date(this.settings.runtime.clock.now());
  }

  private fail({ id, messageId }: StoredEntry, error: unknown): void {
    const fields = { id, messageId, error: describeError(error) };
    log(this.settings.logger, 'error', fields, 'A record could not be replayed');
    this.count('failed');
  }
}
