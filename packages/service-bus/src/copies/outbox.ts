import { setImmediate } from 'node:timers';

import type { ServiceBusMessageBatch, ServiceBusSender } from '@azure/service-bus';
import { describeError, errorLine, Slots } from '@holdfast/core';

import type { MessageContent } from '../codec/message';
import { toSdk, type OutgoingMessage } from '../codec/sdk';
import { hasCode, isCalledInvalid } from '../errors';

export type Sender = Pick<ServiceBusSender, 'createMessageBatch' | 'sendMessages'>;

interface Pending {
  message: OutgoingMessage;
  resolve(): void;
  reject(error: unknown): void;
}

// The SDK fails sends that find no credit on the link.
const MAX_SENDS_IN_FLIGHT = 200;

const concernsTheQueue = (error: unknown): boolean =>
  hasCode(
    error,
    'ServiceBusy',
    'ServiceTimeout',
    'ServiceCommunicationProblem',
    'QuotaExceeded',
    'UnauthorizedAccess',
    'MessagingEntityDisabled',
    'MessagingEntityNotFound',
  );

/** Sends the messages of one event-loop turn in as few transfers as will hold them. Each gets its own result. */
export class Outbox {
  // A partitioned queue takes a batch only if all of it has one key.
  private byPartition = new Map<string | undefined, Pending[]>();
  // With duplicate detection too, a message without a key has its id for one, so no two share a batch.
  private batchesNeedKey = false;
  private readonly sends = new Slots(MAX_SENDS_IN_FLIGHT);

  constructor(private readonly sender: Sender) {}

  /** Resolves once the broker has accepted the message. */
  send(content: MessageContent, scheduledAt?: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const message = toSdk(this.sender, content, scheduledAt);
      if (this.byPartition.size === 0) setImmediate(() => this.flush());
      const key = content.fields.sessionId ?? content.fields.partitionKey;
      const group = this.byPartition.get(key) ?? [];
      this.byPartition.set(key, group);
      group.push({ message, resolve, reject });
    });
  }

  private flush(): void {
    const groups = this.byPartition;
    this.byPartition = new Map();
    for (const [key, group] of groups) {
      if (key === undefined && this.batchesNeedKey) this.sendEach(group);
      else void this.sendGroup(group);
    }
  }

  private async sendGroup(group: Pending[]): Promise<void> {
    let from = 0;
    try {
      while (from < group.length) {
        const batch = group.length - from > 1 ? await this.fill(group, from) : undefined;
        const carried = group.slice(from, from + (batch?.count || 1));
        from += carried.length;
        if (batch?.count) this.sendBatch(batch, carried);
        else this.sendEach(carried);
      }
    } catch (error) {
      this.batchFailed(group.slice(from), error);
    }
  }

  private async fill(group: Pending[], from: number): Promise<ServiceBusMessageBatch> {
    const batch = await this.sender.createMessageBatch();
    for (let index = from; index < group.length; index++) {
      if (!batch.tryAddMessage((group[index] as Pending).message)) break;
    }
    return batch;
  }

  private sendBatch(batch: ServiceBusMessageBatch, carried: Pending[]): void {
    this.sends
      .run(() => this.sender.sendMessages(batch))
      .then(
        () => carried.forEach(({ resolve }) => resolve()),
        (error: unknown) => this.batchFailed(carried, error),
      );
  }

  private sendEach(carried: Pending[]): void {
    for (const { message, resolve, reject } of carried) {
      this.sends.run(() => this.sender.sendMessages(message)).then(resolve, reject);
    }
  }

  // One message, or batching itself, may be what was refused. Sending them singly tells which.
  private batchFailed(carried: Pending[], error: unknown): void {
    if (concernsTheQueue(error)) return carried.forEach(({ reject }) => reject(error));
    this.batchesNeedKey ||=
      isCalledInvalid(error) && /partition/i.test(errorLine(describeError(error)));
    this.sendEach(carried);
  }
}
