import { amqp } from '../amqp/codec';
import { withProperties, type Content } from '../amqp/content';
import { BrokerError, refusalOf } from '../errors';
import type { EntityKind, Settings } from '../options';
import { Intake } from './intake';
import { newMessage, type Arrival, type Message } from './message';
import { partitionOf, Partitions } from './partitions';
import { Queue, type Usage } from './queue';
import type { Timeline } from './timeline';

const MAX_HOPS = 4;

/** What an entity needs of its namespace. */
interface EntityHost {
  readonly timeline: Timeline;
  intake(path: string): Intake;
}

function withReason(content: Content, reason: string, description: string): Content {
  const { wrap_string } = amqp().types;
  const properties = new Map([
    ['DeadLetterReason', wrap_string(reason)],
    ['DeadLetterErrorDescription', wrap_string(description)],
  ]);
  return withProperties(content, properties);
}

/** A queue, topic or subscription: it decides where an arriving or a dead message goes. */
export class Entity {
  readonly timeline: Timeline;
  readonly usage: Usage;
  readonly createdAt: number;
  /** A subscription has none: messages reach it through its topic. */
  readonly intake?: Intake;
  /** A topic's three queues stay empty. */
  readonly queue: Queue;
  readonly deadLetters: Queue;
  readonly transferDeadLetters: Queue;
  readonly subscriptions = new Set<Entity>();
  /** Called when the entity is deleted. */
  readonly watchers = new Set<() => void>();
  /** A subscription has the partitions of its topic. */
  readonly partitions: Partitions;

  constructor(
    readonly kind: EntityKind,
    readonly path: string,
    readonly settings: Settings,
    private readonly namespace: EntityHost,
    readonly topic?: Entity,
  ) {
    this.timeline = namespace.timeline;
    this.usage = topic?.usage ?? { bytes: 0 };
    this.createdAt = this.timeline.now();
    this.partitions = new Partitions(topic?.settings ?? settings);
    if (!topic) this.intake = new Intake(this);

    const parts = { settings, timeline: this.timeline, usage: this.usage };
    this.queue = new Queue({ ...parts, path, deadLetter: this.deadLetter.bind(this) });
    this.deadLetters = new Queue({ ...parts, path: `${path}/$DeadLetterQueue` });
    this.transferDeadLetters = new Queue({ ...parts, path: `${path}/$Transfer/$DeadLetterQueue` });
  }

  get isPartitioned(): boolean {
    return (this.topic ?? this).settings.partitioned;
  }

  /** Such a queue can be neither received from nor peeked into. */
  forwardsFrom(queue: Queue): boolean {
    if (queue === this.deadLetters) return this.settings.forwardDeadLettersTo !== undefined;
    return queue === this.queue && this.settings.forwardTo !== undefined;
  }

  enqueue(arrival: Arrival, sequenceNumber: number): void {
    const { defaultTimeToLiveMs, forwardTo, requiresSession } = this.settings;
    const message = newMessage(arrival, sequenceNumber, this.timeline.now(), defaultTimeToLiveMs);
    if (this.kind === 'topic') this.publish(message);
    else if (forwardTo !== undefined) this.forward(message, forwardTo, arrival.deadLetterSource);
    else if (requiresSession && message.content.sessionId === undefined) {
      const description =
        "Session enabled entity doesn't allow a message whose session identifier is null.";
      this.deadLetter(message, 'Session id is null.', description);
    } else this.queue.add(message);
  }

  private publish({ arrival, timeToLiveMs, sequenceNumber }: Message): void {
    const published = { ...arrival, timeToLiveMs, topicSequenceNumber: sequenceNumber };
    const partition = partitionOf(sequenceNumber);
    for (const subscription of this.subscriptions)
      subscription.enqueue(published, subscription.partitions.nextSequenceNumber(partition));
  }

  private deadLetter(message: Message, reason?: string, description = ''): void {
    if (reason !== undefined) message.content = withReason(message.content, reason, description);
    message.deferred = false;
    const { forwardDeadLettersTo } = this.settings;
    if (forwardDeadLettersTo === undefined) this.deadLetters.add(message);
    else this.forward({ ...message, timeToLiveMs: Infinity }, forwardDeadLettersTo, this.path);
  }

  private forward(message: Message, target: string, deadLetterSource: string | undefined): void {
    const { content, timeToLiveMs, arrival } = message;
    const hops = arrival.hops + 1;
    const refusal = refusalOf(() => {
      if (hops > MAX_HOPS)
        throw new BrokerError('InvalidOperation', `The maximum number of hops is ${MAX_HOPS}.`);
      const forwarded = { content, timeToLiveMs, state: arrival.state, hops, deadLetterSource };
      this.namespace.intake(target).takeForwarded(forwarded);
    });
    if (!refusal) return;
    const reason = hops > MAX_HOPS ? 'MaxTransferHopCountExceeded' : refusal.code;
    message.content = withReason(content, reason, refusal.message);
    this.transferDeadLetters.add(message);
  }
}
