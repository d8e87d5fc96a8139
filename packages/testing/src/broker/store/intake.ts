import { checkLimits, type Content } from '../amqp/content';
import { BrokerError } from '../errors';
import type { Settings } from '../options';
import { MessageSet, newMessage, type Arrival, type Message } from './message';
import type { Usage } from './queue';
import type { Timeline } from './timeline';

/** What an intake needs of its queue or topic. */
interface Destination {
  readonly path: string;
  readonly settings: Settings;
  readonly timeline: Timeline;
  readonly usage: Usage;
  nextSequenceNumber(): number;
  enqueue(arrival: Arrival, sequenceNumber?: number): void;
}

/** The way into a queue or topic: limits, duplicate detection, and the wait of scheduled messages. */
export class Intake {
  readonly scheduled = new MessageSet();
  private readonly recentIds = new Set<string>();

  constructor(readonly entity: Destination) {}

  /** Takes all of the messages or none, and returns their sequence numbers. */
  send(contents: readonly Content[]): number[] {
    this.check(contents);
    const now = this.entity.timeline.now();
    return contents.map((content) => {
      const sequenceNumber = this.entity.nextSequenceNumber();
      if (this.isDuplicate(content)) return sequenceNumber;
      const { timeToLiveMs, scheduledAt } = content;
      const state = scheduledAt > now ? 'scheduled' : 'active';
      const arrival: Arrival = { content, timeToLiveMs, state, hops: 0 };
      if (state === 'scheduled') this.schedule(arrival, sequenceNumber);
      else this.entity.enqueue(arrival, sequenceNumber);
      return sequenceNumber;
    });
  }

  takeForwarded(arrival: Arrival): void {
    this.check([arrival.content]);
    if (!this.isDuplicate(arrival.content)) this.entity.enqueue(arrival);
  }

  cancel(sequenceNumbers: readonly number[]): void {
    const messages = sequenceNumbers.map((sequenceNumber) => {
      const message = this.scheduled.get(sequenceNumber);
      if (message) return message;
      throw new BrokerError(
        'MessageNotFound',
        `'${this.entity.path}' has no scheduled message with sequence number ${sequenceNumber}.`,
      );
    });
    for (const message of new Set(messages)) this.unschedule(message);
  }

  releaseScheduled(): number {
    const messages = this.scheduled.slice();
    messages.sort((a, b) => a.content.scheduledAt - b.content.scheduledAt);
    for (const message of messages) this.activate(message);
    return messages.length;
  }

  checkSize(what: string, bytes: number, limit = this.entity.settings.maxMessageBytes): void {
    if (bytes <= limit) return;
    throw new BrokerError(
      'MessageSizeExceeded',
      `The ${what} has ${bytes} bytes, and the limit of '${this.entity.path}' is ${limit}.`,
    );
  }

  private check(contents: readonly Content[]): void {
    const { path, settings, usage } = this.entity;
    let bytes = usage.bytes;
    for (const content of contents) {
      this.checkSize('message', content.size);
      checkLimits(content);
      bytes += content.size;
      if (settings.requiresSession && content.sessionId === undefined) {
        throw new BrokerError(
          'InvalidOperation',
          `The SessionId was not set on a message, and '${path}' requires sessions.`,
        );
      }
    }
    if (bytes <= settings.maxSizeBytes) return;
    throw new BrokerError(
      'QuotaExceeded',
      `The maximum entity size has been reached for '${path}': ${settings.maxSizeBytes} bytes, dead letters included.`,
    );
  }

  private isDuplicate({ messageId }: Content): boolean {
    const { settings, timeline } = this.entity;
    if (settings.duplicateDetectionWindowMs === 0) return false;
    if (this.recentIds.has(messageId)) return true;
    this.recentIds.add(messageId);
    const forgetAt = timeline.now() + settings.duplicateDetectionWindowMs;
    timeline.at(forgetAt, () => this.recentIds.delete(messageId));
    return false;
  }

  private schedule(arrival: Arrival, sequenceNumber: number): void {
    const { settings, timeline, usage } = this.entity;
    const { scheduledAt, size } = arrival.content;
    const message = newMessage(arrival, sequenceNumber, scheduledAt, settings.defaultTimeToLiveMs);
    message.timer = timeline.at(scheduledAt, () => this.activate(message));
    this.scheduled.add(message);
    usage.bytes += size;
  }

  private unschedule(message: Message): void {
    message.timer!.cancel();
    this.scheduled.delete(message);
    this.entity.usage.bytes -= message.content.size;
  }

  // It joins the tail under a new sequence number, and its lifetime starts only now.
  private activate(message: Message): void {
    this.unschedule(message);
    this.entity.enqueue(message.arrival);
  }
}
