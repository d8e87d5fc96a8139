import { randomUUID } from 'node:crypto';

import { classify } from '@holdfast/classification';

import type { Change, StoredEntry } from '../archive/store';
import { batches, mapFewAtOnce, ROWS_PER_TRANSACTION } from '../batches';
import { outageRetry, type OutageRetry } from '../outage-retry';
import type { RunRecorder } from '../runs/recorder';
import type { Transport } from '../transports/transport';
import type { ReplayCopy } from './copy';
import type { ReplaySettings } from './options';
import type { Tally } from './tally';

function isMessageFault(error: unknown): boolean {
  const { kind, reason } = classify(error);
  // The broker's error for a message that lacks the session id which its queue requires.
  return kind === 'permanent' || reason === 'InvalidOperationError';
}

/** Claims, sends and marks batches of records, in that order. A batch is marked while the next is claimed. */
export class ReplaySender {
  private readonly waitForBroker: OutageRetry;
  private marking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly settings: ReplaySettings,
    private readonly tally: Tally,
    private readonly run: RunRecorder,
  ) {
    // Sending ends well within the lease, so that nobody takes over a record that is on its way.
    const notice = 'The broker is busy, so replay is paused';
    this.waitForBroker = outageRetry(notice, settings.leaseMs / 4, settings);
  }

  /** Gives the copies that were sent. Throws if the archive or the whole queue fails. */
  async send(wanted: ReplayCopy[], target: string, transport: Transport): Promise<ReplayCopy[]> {
    let copies = await this.claim(wanted);
    // Nothing more is sent while what was sent cannot be marked.
    await this.marked().catch(async (error: unknown) => {
      await this.release(copies).catch(() => {});
      throw error;
    });
    // If the archive was slow, too little of the lease is left for sending.
    const leftMs = Number(copies[0]?.entry.claimedUntil) - this.now().getTime();
    if (leftMs < this.settings.leaseMs / 2) copies = await this.claim(copies);
    const errors = new Map<ReplayCopy, unknown>();
    // The last error says nothing of the tries before it.
    const mayHaveArrived = new Set<ReplayCopy>();
    const trySending = (copy: ReplayCopy): Promise<void> =>
      transport.send(target, copy.message).catch((error: unknown) => {
        if (classify(error).mayHaveSucceeded) mayHaveArrived.add(copy);
        throw error;
      });
    await Promise.all(
      copies.map((copy) =>
        this.waitForBroker(() => trySending(copy)).catch((error: unknown) =>
          errors.set(copy, error),
        ),
      ),
    );
    const sent = copies.filter((copy) => !errors.has(copy));
    const [error] = errors.values();
    const isQueueDown = errors.size > 0 && sent.length === 0 && !isMessageFault(error);
    for (const { entry } of sent) this.tally.settle(entry, 'sent');
    if (!isQueueDown) errors.forEach((why, { entry }) => this.tally.settle(entry, 'failed', why));

    this.marking = this.mark(sent, target);
    // `marked` reports it.
    this.marking.catch(() => {});
    await this.release([...errors.keys()], mayHaveArrived);
    if (isQueueDown) throw error;
    return sent;
  }

  /** Resolves once all that was sent is marked as replayed. */
  async marked(): Promise<void> {
    await this.marking;
  }

  /** A new edit is stored by the same write, so whoever claims the record later sends that version. */
  private async claim(copies: ReplayCopy[]): Promise<ReplayCopy[]> {
    const { leaseMs, runtime } = this.settings;
    const claimedUntil = new Date(runtime.clock.now() + leaseMs);
    const changeOf = ({ newEdit }: ReplayCopy): Change =>
      newEdit ? { claimedUntil, edit: newEdit, editedIn: this.run.id } : { claimedUntil };
    const ours = await this.change(copies, changeOf);
    return copies.flatMap((copy) => {
      const entry = ours.get(copy.entry.id);
      if (!entry) this.tally.settle(copy.entry, 'claimed');
      return entry ? { ...copy, entry } : [];
    });
  }

  private mark(sent: ReplayCopy[], target: string): Promise<unknown> {
    const replayedAt = this.now();
    return this.change(sent, ({ entry, replays }) => ({
      status: 'replayed',
      timesReplayed: entry.timesReplayed + 1,
      replayedAt,
      replayedTo: target,
      claimedUntil: undefined,
      ...this.run.stamp(entry, replays),
    }));
  }

  /**
   * Where a send may have arrived, an expired claim is left, which tells the next replay so.
   * Otherwise the record is as it was, and can be edited in another way.
   */
  private async release(
    unsent: ReplayCopy[],
    mayHaveArrived = new Set<ReplayCopy>(),
  ): Promise<void> {
    const now = this.now();
    await this.change(unsent, (copy) => {
      if (copy.mayBeRepeat || mayHaveArrived.has(copy)) return { claimedUntil: now };
      return { claimedUntil: undefined, ...(copy.newEdit && { edit: null, editedIn: undefined }) };
    });
  }

  private async change(
    copies: ReplayCopy[],
    changeOf: (copy: ReplayCopy) => Change,
  ): Promise<Map<string, StoredEntry>> {
    const changes = new Map(copies.map((copy) => [copy.entry.id, changeOf(copy)]));
    const entries = copies.map(({ entry }) => entry);
    const changeId = randomUUID();
    const { archive, waitForArchive } = this.settings;
    const groups: StoredEntry[][] = [];
    for await (const group of batches(entries, { count: ROWS_PER_TRANSACTION })) groups.push(group);
    // Each is retried alone. To repeat one that went through costs two requests for each of its rows.
    const changed = await mapFewAtOnce(groups, (group) =>
      waitForArchive(() =>
        archive.store.update(group, ({ id }) => changes.get(id) as Change, changeId),
      ),
    );
    return new Map(changed.flat().map((entry) => [entry.id, entry]));
  }

  private now(): Date {
    return new Date(this.settings.runtime.clock.now());
  }
}
