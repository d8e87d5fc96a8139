import { checkLimits, type Content } from '../amqp/content';
import { BrokerError } from '../errors';
import type { Settings } from '../options';
import { MessageSet, newMessage, type Arrival, type Message } from './message';
import { partitionOf, type Partitions } from './partitions';
import type { Usage } from './queue';
import type { Timeline } from './timeline';

/** What an intake needs of its queue or topic. */
interface Destination {
  readonly path: string;
  readonly settings: Settings;
  readonly timeline: Timeline;
  readonly usage: Usage;
  readonly partitions: Partitions;
  enqueue(arrival: Arrival, sequenceNumber: number): void;
}

/** The way into a queue or topic: limits, duplicate detection, and the wait of scheduled messages. */
export class Intake {
  readonly scheduled = new MessageSet();
  private readonly recentIds = new Set<string>();

  constructor(readonly entity: Destination) {}

  /** Takes all of the messages or none, and returns their sequence numbers. */
  send(contents: readonly Content[]): number[] {
    this.check(contents);
    this.checkOneKey(contents);
    const now = this.entity.timeline.now();
    return contents.map((content) => {
      const sequenceNumber = this.sequenceNumberFor(content);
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
    if (this.isDuplicate(arrival.content)) return;
    this.entity.enqueue(arrival, this.sequenceNumberFor(arrival.content));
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

  private checkOneKey(contents: readonly Content[]): void {
    const { path, settings, partitions } = this.entity;
    if (!settings.partitioned) return;
    if (new Set(contents.map((content) => partitions.keyOf(content))).size <= 1) return;
    throw new BrokerError(
      'InvalidOperation',
      `'${path}' is partitioned, so a batch must have one session id or partition key. With duplicate detection, a message without either has its id for a key.`,
    );
  }

  private sequenceNumberFor(content: Content): number {
    const { partitions } = this.entity;
    return partitions.nextSequenceNumber(partitions.choose(content));
  }

  private isDuplicate(content: Content): boolean {
    const { settings, timeline, partitions } = this.entity;
    if (settings.duplicateDetectionWindowMs === 0) return false;
    const id = JSON.stringify([content.messageId, partitions.keyOf(content)]);
    if (this.recentIds.has(id)) return true;
    this.recentIds.add(id);
    const forgetAt = timeline.now() + settings.duplicateDetectionWindowMs;
    timeline.at(forgetAt, () => this.recentIds.delete(id));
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
    const partition = partitionOf(message.sequenceNumber);
    this.entity.enqueue(message.arrival, this.entity.partitions.nextSequenceNumber(partition));
  }
}
