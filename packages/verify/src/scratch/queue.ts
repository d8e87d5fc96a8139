import type { ServiceBusClient, ServiceBusReceiver } from '@azure/service-bus';
import { systemClock } from '@holdfast/core';
import {
  peekPages,
  receiveBatch,
  receiverOptions,
  settle,
  type SdkMessage,
} from '@holdfast/service-bus';

import { ensure, NotTried } from '../result';
import type { Run } from './run';

// Short, so that an interruption is noticed without aborting a receive, which could drop a message.
const RECEIVE_FOR_MS = 300;
const MOST_PEEKED = 500;

/** One queue of an entity: its own, or a dead-letter queue. Only this run's messages are ever completed. */
export class ScratchQueue {
  readonly receiver: ServiceBusReceiver;
  /** The first sign that something else uses this queue. */
  private signOfUse: string | undefined;
  /** What was received, and may still be locked. */
  private readonly held = new Map<SdkMessage, ServiceBusReceiver>();

  constructor(
    protected readonly client: ServiceBusClient,
    readonly path: string,
    readonly run: Run,
  ) {
    this.receiver = client.createReceiver(path, { ...receiverOptions });
  }

  /** A copy keeps its subject and not its id. Either will do, in case the broker loses the other. */
  isOurs({ subject, messageId }: SdkMessage): boolean {
    return [subject, messageId].some((text) => String(text).startsWith(this.run.mark));
  }

  async peekAll(): Promise<SdkMessage[]> {
    const messages: SdkMessage[] = [];
    for await (const page of peekPages(this.receiver, { limit: MOST_PEEKED }))
      messages.push(...page);
    this.noteStrangers(messages);
    return messages;
  }

  /** Ends the check if someone else's message is here. */
  async peek(): Promise<SdkMessage[]> {
    const messages = await this.peekAll();
    this.requireUnused();
    return messages;
  }

  /** Waits until a peek shows this many messages. A completed one may show for a while. */
  async peekUntil(count: number, extraMs = 0): Promise<SdkMessage[]> {
    const isDone = (messages: SdkMessage[]): boolean => messages.length === count;
    const messages = await this.run.poll(() => this.peek(), isDone, extraMs);
    ensure(
      isDone(messages),
      `A peek at "${this.path}" showed ${messages.length} messages in place of ${count}.`,
    );
    return messages;
  }

  /** Locks up to `count` messages that come within `waitMs`. */
  async receiveFor(waitMs: number, count: number, receiver = this.receiver): Promise<SdkMessage[]> {
    const endsAt = systemClock.monotonic() + waitMs;
    const messages: SdkMessage[] = [];
    do {
      this.run.signal.throwIfAborted();
      const batch = await this.receiveOnce(count - messages.length, receiver);
      this.requireUnused();
      messages.push(...batch);
    } while (messages.length < count && systemClock.monotonic() < endsAt);
    return messages;
  }

  async receive(count: number, receiver = this.receiver): Promise<SdkMessage[]> {
    const messages = await this.receiveFor(this.run.timeoutMs, count, receiver);
    ensure(
      messages.length === count,
      `${messages.length} of ${count} messages came from "${this.path}".`,
    );
    return messages;
  }

  async receiveOne(receiver = this.receiver): Promise<SdkMessage> {
    return (await this.receive(1, receiver))[0]!;
  }

  async settle(message: SdkMessage, type: 'complete' | 'abandon'): Promise<void> {
    const from = this.held.get(message);
    await settle(from && !from.isClosed ? from : this.receiver, message, { type });
    this.held.delete(message);
  }

  /** Completes our messages that are still locked, and gives anyone else's back. Most are settled already. */
  async settleHeld(): Promise<void> {
    const settling = [...this.held.keys()].map((message) =>
      this.settle(message, this.isOurs(message) ? 'complete' : 'abandon'),
    );
    await Promise.allSettled(settling);
    this.held.clear();
  }

  /** Receives and completes up to `count` of our messages, and says how many. */
  async remove(count: number, receiver = this.receiver): Promise<number> {
    // Anyone else's stay locked meanwhile, so that none is delivered twice.
    for (;;) {
      const batch = await this.receiveOnce(count, receiver);
      const ours = batch.filter((message) => this.isOurs(message));
      await Promise.all(ours.map((message) => this.settle(message, 'complete')));
      if (ours.length > 0 || batch.length === 0 || this.held.size >= MOST_PEEKED)
        return ours.length;
    }
  }

  /** Removes what a faulty peek does not show, unless that could lock someone else's message. */
  async removeUnseen(): Promise<void> {
    while (!this.signOfUse && (await this.remove(MOST_PEEKED)) > 0);
  }

  async close(): Promise<void> {
    await this.receiver.close();
  }

  requireUnused(): void {
    if (this.signOfUse) throw new NotTried('in-use', this.signOfUse);
  }

  noteConsumer(): void {
    this.signOfUse ??= `Something else took a test message from "${this.path}", so no more were sent there.`;
  }

  private noteStrangers(messages: SdkMessage[]): void {
    if (messages.every((message) => this.isOurs(message))) return;
    this.signOfUse ??= `Someone else's message has arrived in "${this.path}". It was left there.`;
  }

  private async receiveOnce(count: number, receiver: ServiceBusReceiver): Promise<SdkMessage[]> {
    const batch = await receiveBatch(receiver, count, { maxWaitTimeInMs: RECEIVE_FOR_MS });
    for (const message of batch) this.held.set(message, receiver);
    this.noteStrangers(batch);
    return batch;
  }
}
