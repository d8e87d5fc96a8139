import type { ServiceBusSender } from '@azure/service-bus';
import { describeError, log, notify, withMessage } from '@holdfast/core';
import { hasCode } from '@holdfast/service-bus';

import type { ArchiveFilter } from '../archive/filter';
import { BATCH_BYTES, batches, mapFewAtOnce } from '../batches';
import type { Links, PeekedQueue } from '../namespace/links';
import { problemText } from '../namespace/problem';
import type { HurryOptions, RetryResult, RetryTotals } from './options';
import { waitingCopies, type WaitingCopy } from './waiting';

/** The error of each copy whose message could not be secured. */
export type Refusals = Map<WaitingCopy, unknown>;

/** Puts each copy's message somewhere else. */
type Secure = (copies: WaitingCopy[], sender: ServiceBusSender) => Promise<Refusals>;

// Close to its due time, Service Bus can both confirm a cancellation and deliver the message.
const DUE_SOON_MS = 20_000;
const LARGEST_BATCH = 100;

const isDueSoon = ({ dueAt }: WaitingCopy): boolean => dueAt - Date.now() < DUE_SOON_MS;

/** Gives the copies that the broker no longer had. */
async function unschedule(copies: WaitingCopy[], sender: ServiceBusSender): Promise<WaitingCopy[]> {
  try {
    await sender.cancelScheduledMessages(copies.map(({ sequenceNumber }) => sequenceNumber));
    return [];
  } catch (error) {
    // One unknown number fails the whole request.
    if (copies.length > 1)
      return (await mapFewAtOnce(copies, (one) => unschedule([one], sender))).flat();
    if (hasCode(error, 'MessageNotFound')) return copies;
    throw error;
  }
}

/**
 * Takes scheduled copies out of their queues. A cancellation is no claim, since it can succeed for
 * two callers and for a copy that runs anyway. So each message is secured first and nothing is ever
 * undone: a crash or a race can repeat a message, but not lose it.
 */
export class CopyRemover {
  readonly totals: Record<keyof RetryTotals, number> = {
    matched: 0,
    done: 0,
    due: 0,
    inDoubt: 0,
    failed: 0,
    pending: 0,
  };
  readonly sources = new Set<string>();
  private readonly senders = new Map<string, ServiceBusSender>();

  constructor(
    private readonly queues: PeekedQueue[],
    private readonly links: Links,
    private readonly options: HurryOptions,
  ) {}

  /** The choice is made before anything changes, or a hurried message that fails again would be met again. */
  async choose(filter: ArchiveFilter): Promise<string[]> {
    const { totals, options } = this;
    const ids = new Set(options.ids);
    if (!options.ids) {
      for await (const copy of waitingCopies(this.queues, filter, options)) {
        if (isDueSoon(copy)) {
          totals.due++;
        } else {
          ids.add(copy.entry.id);
          this.sources.add(copy.entry.source);
        }
      }
    }
    totals.pending = ids.size;
    totals.matched = totals.due + ids.size;
    return [...ids];
  }

  async remove(ids: string[], secure: Secure): Promise<RetryResult['stopped']> {
    const { signal } = this.options;
    // One goes first, so that a connection which may not cancel repeats one message at most.
    const limits = {
      count: 1,
      weight: { max: BATCH_BYTES, of: ({ message }: WaitingCopy) => message.body.length },
      keyOf: ({ place }: WaitingCopy) => place.foundIn,
    };
    try {
      for await (const batch of batches(this.copiesWith(ids), limits)) {
        signal?.throwIfAborted();
        await this.removeBatch(batch, secure);
        if (this.totals.done > 0) limits.count = LARGEST_BATCH;
      }
      this.count('due', this.totals.pending);
      return undefined;
    } catch (error) {
      if (signal?.aborted) return { reason: 'aborted', message: 'It was interrupted.' };
      return { reason: 'error', message: problemText(withMessage(error)) };
    }
  }

  private async *copiesWith(ids: string[]): AsyncGenerator<WaitingCopy> {
    const wanted = new Set(ids);
    for await (const copy of waitingCopies(this.queues, {}, this.options)) {
      if (wanted.delete(copy.entry.id)) yield copy;
      if (wanted.size === 0) return;
    }
  }

  private async removeBatch(batch: [WaitingCopy, ...WaitingCopy[]], secure: Secure): Promise<void> {
    this.sources.add(batch[0].entry.source);
    const sender = this.senderTo(batch[0].place.foundIn);
    const copies = batch.filter((copy) => !isDueSoon(copy));
    this.count('due', batch.length - copies.length);
    const errors = await secure(copies, sender);
    for (const [{ entry }, error] of errors) {
      const fields = { messageId: entry.messageId, error: describeError(error) };
      log(
        this.options.logger,
        'error',
        fields,
        'A retry could not be changed, and is still waiting',
      );
    }
    this.count('failed', errors.size);

    const secured = copies.filter((copy) => !errors.has(copy));
    let sure: WaitingCopy[] = [];
    try {
      const missed = secured.length > 0 ? await unschedule(secured, sender) : [];
      sure = secured.filter((copy) => !missed.includes(copy) && !isDueSoon(copy));
    } finally {
      this.count('done', sure.length);
      this.count('inDoubt', secured.length - sure.length);
    }
  }

  private senderTo(queue: string): ServiceBusSender {
    const sender = this.senders.get(queue) ?? this.links.sender(queue);
    this.senders.set(queue, sender);
    return sender;
  }

  private count(outcome: 'done' | 'due' | 'inDoubt' | 'failed', count: number): void {
    if (count === 0) return;
    this.totals[outcome] += count;
    this.totals.pending -= count;
    if (this.options.onProgress) notify(this.options.onProgress, { ...this.totals });
  }
}
