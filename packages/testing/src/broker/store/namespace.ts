import type { Clock } from '@holdfast/core';

import { BrokerError, entityNotFound } from '../errors';
import {
  settingsOf,
  type BrokerTier,
  type EntityKind,
  type LocalBrokerOptions,
  type LocalQueueOptions,
  type LocalSubscriptionOptions,
} from '../options';
import { Entity } from './entity';
import type { Intake } from './intake';
import type { Lock } from './message';
import type { Queue } from './queue';
import { checkDefinition } from './definition';
import { Timeline } from './timeline';

/** What a path names: an entity, and the one of its queues that is meant. */
export interface Place {
  readonly entity: Entity;
  readonly queue: Queue;
}

const queuesOf = (entity: Entity): Queue[] => [
  entity.queue,
  entity.deadLetters,
  entity.transferDeadLetters,
];

/** The entities of one broker. As in Azure, paths ignore case. */
export class Namespace {
  readonly timeline: Timeline;
  readonly createdAt: number;
  private readonly places = new Map<string, Place>();

  constructor(
    readonly tier: BrokerTier,
    clock: Clock,
  ) {
    this.timeline = new Timeline(clock);
    this.createdAt = clock.now();
  }

  has(path: string): boolean {
    return this.places.has(path.toLowerCase());
  }

  get(path: string): Place {
    const place = this.places.get(String(path).toLowerCase());
    if (!place) throw entityNotFound(path);
    return place;
  }

  /** The entity with its subscriptions, or without a path every entity. */
  entities(path?: string): Entity[] {
    if (path === undefined)
      return [...new Set([...this.places.values()].map(({ entity }) => entity))];
    const { entity } = this.get(path);
    return [entity, ...entity.subscriptions];
  }

  /** A lock on a message that would have lapsed by then. */
  lockLapsingBy(time: number): Lock | undefined {
    for (const { queue } of this.places.values())
      for (const { lock } of queue.locked.values()) if (lock!.until <= time) return lock;
    return undefined;
  }

  intake(path: string): Intake {
    const { entity, queue } = this.get(path);
    if (entity.intake && queue === entity.queue) return entity.intake;
    throw new BrokerError(
      'InvalidOperation',
      `Messages are sent to and scheduled on a queue or a topic, and '${path}' is neither.`,
    );
  }

  expireLocks(path: string): void {
    const { entity, queue } = this.get(path);
    const queues = queue === entity.queue ? queuesOf(entity).reverse() : [queue];
    for (const one of queues) one.expireLocks();
    for (const subscription of entity.subscriptions) this.expireLocks(subscription.path);
  }

  /** Creates all of the entities or none. They may forward to each other in any order. */
  create({ queues = {}, topics = {} }: Pick<LocalBrokerOptions, 'queues' | 'topics'>): void {
    this.atomically((created) => {
      for (const [name, options] of Object.entries(queues))
        created.push(this.add('queue', name, options));
      for (const [name, options] of Object.entries(topics)) {
        const topic = this.add('topic', name, options);
        created.push(topic);
        for (const [subscription, its] of Object.entries(options.subscriptions ?? {}))
          created.push(this.add('subscription', subscription, its, topic));
      }
    });
  }

  subscribe(topicName: string, name: string, options: LocalSubscriptionOptions): void {
    const topic = this.get(topicName).entity;
    if (topic.kind !== 'topic') throw entityNotFound(topicName);
    this.atomically((created) => created.push(this.add('subscription', name, options, topic)));
  }

  delete(path: string): void {
    const { entity, queue } = this.get(path);
    if (queue !== entity.queue)
      throw new BrokerError('InvalidOperation', `'${path}' goes only with its entity.`);
    for (const subscription of entity.subscriptions) this.delete(subscription.path);
    entity.topic?.subscriptions.delete(entity);
    for (const watcher of entity.watchers) watcher();
    entity.intake?.cancel(entity.intake.scheduled.slice().map((held) => held.sequenceNumber));
    for (const one of queuesOf(entity)) {
      this.places.delete(one.path.toLowerCase());
      for (const message of one.messages.slice()) one.remove(message);
    }
  }

  private atomically(addEntities: (created: Entity[]) => void): void {
    const created: Entity[] = [];
    try {
      addEntities(created);
      for (const { settings } of created) {
        if (settings.forwardTo) this.intake(settings.forwardTo);
        if (settings.forwardDeadLettersTo) this.intake(settings.forwardDeadLettersTo);
      }
    } catch (error) {
      for (const entity of created.reverse()) this.delete(entity.path);
      throw error;
    }
  }

  private add(kind: EntityKind, name: string, options: LocalQueueOptions, topic?: Entity): Entity {
    const path = topic ? `${topic.path}/Subscriptions/${name}` : name;
    const settings = settingsOf(kind, path, options, this.tier);
    checkDefinition(kind, name, settings, this.tier);
    if (this.has(path)) {
      throw new BrokerError(
        'MessagingEntityAlreadyExists',
        `The messaging entity '${path}' already exists.`,
      );
    }
    const entity = new Entity(kind, path, settings, this, topic);
    topic?.subscriptions.add(entity);
    for (const queue of queuesOf(entity))
      this.places.set(queue.path.toLowerCase(), { entity, queue });
    return entity;
  }
}
