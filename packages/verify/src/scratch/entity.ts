import type {
  ServiceBusClient,
  ServiceBusReceiver,
  ServiceBusSender,
  ServiceBusSessionReceiver,
} from '@azure/service-bus';
import { HoldfastError, sleep, systemClock } from '@holdfast/core';
import {
  Outbox,
  receiverOptions,
  subscriptionAt,
  type MessageContent,
  type SdkMessage,
} from '@holdfast/service-bus';

import { textOf } from '../result';
import { ScratchQueue } from './queue';
import type { Run } from './run';

const SWEEP_AGAIN_MS = 250;

/** A queue or a subscription that a run sends its messages to, and clears of them again. */
export class ScratchEntity extends ScratchQueue {
  readonly deadLetters: ScratchQueue;
  readonly sender: ServiceBusSender;
  private readonly outbox: Outbox;
  private readonly opened: ServiceBusReceiver[] = [];

  constructor(
    client: ServiceBusClient,
    path: string,
    run: Run,
    readonly hasSessions = false,
  ) {
    super(client, path, run);
    this.deadLetters = new ScratchQueue(client, `${path}/$DeadLetterQueue`, run);
    this.sender = client.createSender(subscriptionAt(path)?.topicName ?? path);
    this.outbox = new Outbox(this.sender);
  }

  /** A message with an id of its own, and this run's mark. */
  message(fields: MessageContent['fields'] = {}): MessageContent {
    const { mark } = this.run;
    const messageId = this.run.nextId();
    const body = Buffer.from(JSON.stringify({ messageId }));
    return {
      messageId,
      bodyType: 'data',
      body,
      fields: { ...fields, subject: mark },
      properties: {},
    };
  }

  messages(count: number, fields?: MessageContent['fields']): MessageContent[] {
    return Array.from({ length: count }, () => this.message(fields));
  }

  /** Sends as holdfast sends copies: those of one call share a batch. */
  async send(messages: MessageContent[], dueTimes: number[] = []): Promise<void> {
    this.run.signal.throwIfAborted();
    const sending = messages.map((message, index) => this.outbox.send(message, dueTimes[index]));
    // None may still be on its way when the clean-up begins.
    await Promise.allSettled(sending);
    await Promise.all(sending);
  }

  /** Sends a message, and receives it. */
  async roundTrip(message = this.message()): Promise<SdkMessage> {
    await this.send([message]);
    return this.receiveOne();
  }

  /** A receiver that is closed with the next sweep, if not before. */
  openReceiver(path = this.path): ServiceBusReceiver {
    return this.keep(this.client.createReceiver(path, { ...receiverOptions }));
  }

  async acceptSession(sessionId: string): Promise<ServiceBusSessionReceiver> {
    return this.keep(await this.client.acceptSession(this.path, sessionId, { ...receiverOptions }));
  }

  async acceptNextSession(abortSignal: AbortSignal): Promise<ServiceBusSessionReceiver> {
    return this.keep(
      await this.client.acceptNextSession(this.path, { ...receiverOptions, abortSignal }),
    );
  }

  /** Removes this run's messages, wherever they are, and rejects if some stay. An interruption does not end it. */
  async sweep(): Promise<void> {
    const endsAt = systemClock.monotonic() + this.run.timeoutMs;
    let trouble = '';
    try {
      await this.letGo();
      for (;;) {
        const [waiting, dead] = await Promise.all([oursIn(this), oursIn(this.deadLetters)]);
        const left = waiting.length + dead.length;
        if (left === 0) break;
        if (systemClock.monotonic() >= endsAt)
          throw new HoldfastError(
            `${left} with the subject "${this.run.mark}" stayed. ${trouble}`.trim(),
          );
        await this.removeOurs(waiting, dead).catch((error: unknown) => (trouble = textOf(error)));
        await sleep(SWEEP_AGAIN_MS);
      }
      if (!this.run.hasFailure) return;
      // It may be peeks that are at fault.
      await this.deadLetters.removeUnseen();
      if (!this.hasSessions) await this.removeUnseen();
    } finally {
      await this.letGo();
    }
  }

  /** Ends every lock that the run holds here, on messages and on sessions. */
  async letGo(): Promise<void> {
    await Promise.all([this.settleHeld(), this.deadLetters.settleHeld()]);
    await Promise.allSettled(this.opened.splice(0).map((receiver) => receiver.close()));
  }

  override async close(): Promise<void> {
    await this.letGo();
    await Promise.allSettled([super.close(), this.deadLetters.close(), this.sender.close()]);
  }

  private async removeOurs(waiting: SdkMessage[], dead: SdkMessage[]): Promise<void> {
    if (dead.length > 0) await this.deadLetters.remove(dead.length);
    // One that is due still reads "scheduled", and can only be received.
    const cancelling = waiting
      .filter(({ state }) => state === 'scheduled')
      .map(({ sequenceNumber }) => this.sender.cancelScheduledMessages(sequenceNumber!));
    await Promise.allSettled(cancelling);
    if (!this.hasSessions) {
      if (waiting.length > 0) await this.remove(waiting.length);
      return;
    }

    for (const sessionId of new Set(waiting.map((message) => String(message.sessionId)))) {
      const session = await this.acceptSession(sessionId);
      await this.remove(waiting.length, session).finally(() => session.close());
    }
  }

  private keep<Opened extends ServiceBusReceiver>(receiver: Opened): Opened {
    this.opened.push(receiver);
    return receiver;
  }
}

async function oursIn(queue: ScratchQueue): Promise<SdkMessage[]> {
  return (await queue.peekAll()).filter((message) => queue.isOurs(message));
}
