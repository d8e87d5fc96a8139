import { expandSettings, type ServiceBusConnection } from '@holdfast/connections';
import { OptionError } from '@holdfast/core';
import { EntityDirectory } from '@holdfast/dlq-archiver';
import {
  isoDurationMs,
  leaseServiceBus,
  serviceBusAdmin,
  sourceOf,
  type ServiceBusLease,
} from '@holdfast/service-bus';

import type { VerifyOptions } from '../options';
import { lacksRights, NotTried, textOf, type QueueFacts } from '../result';
import { admit, isOnlySubscription } from './admission';
import { ScratchEntity } from './entity';
import type { Run } from './run';
import { inTime, ScratchStorage } from './storage';

type Role = 'queue' | 'sessions' | 'batches' | 'subscription';

const HOW_TO_NAME: Record<Role, string> = {
  queue: 'Name a queue (--queue).',
  sessions: 'Name a queue that requires sessions (--session-queue).',
  batches: "Name the queue of the app's batch trigger (--batch-queue).",
  subscription: 'Name a topic and its only subscription (--topic, --subscription).',
};

function pathsIn(options: VerifyOptions): [Role, string][] {
  const { queueName, sessionQueue, batchQueue, topicName, subscriptionName } = options;
  const queues = Object.entries({ queue: queueName, sessions: sessionQueue, batches: batchQueue });
  const paths = queues.flatMap(([role, name]): [Role, string][] =>
    name === undefined ? [] : [[role as Role, sourceOf('verify', { queueName: name }).entities[0]]],
  );
  if (new Set(paths.map(([, path]) => path.toLowerCase())).size < paths.length)
    throw new OptionError('verify: each queue can serve one purpose only, so name different ones.');
  if (topicName === undefined && subscriptionName === undefined) return paths;
  if (topicName === undefined || subscriptionName === undefined)
    throw new OptionError('verify: give topicName and subscriptionName together.');
  const path = expandSettings(`${topicName}/Subscriptions/${subscriptionName}`);
  return [...paths, ['subscription', path]];
}

async function factsOf(connection: ServiceBusConnection, queue: string): Promise<QueueFacts> {
  const admin = serviceBusAdmin(connection);
  const settings = await admin.getQueue(queue, inTime());
  // A key for one queue may not read its namespace.
  const namespace = await admin.getNamespaceProperties(inTime()).catch(() => undefined);
  return {
    tier: namespace?.messagingSku ?? 'unknown',
    lockMs: isoDurationMs(settings.lockDuration) ?? Infinity,
    partitioned: settings.enablePartitioning,
    duplicateDetection: settings.requiresDuplicateDetection,
  };
}

/** What can be read with Manage rights. */
interface Administration {
  facts: QueueFacts;
  directory: EntityDirectory;
}

/** All that a check may use. Asking for something that was not named ends the check as not tried. */
export class Scratch {
  readonly connection: ServiceBusConnection;
  readonly storage: ScratchStorage;
  private administered: Administration | undefined;
  private whyUnadministered: unknown;
  private readonly lease: ServiceBusLease;
  private readonly entities = new Map<Role, ScratchEntity>();
  private readonly used = new Set<ScratchEntity>();
  private mayPublish = false;

  constructor(
    options: VerifyOptions,
    readonly run: Run,
  ) {
    const { connection, storage, queueConnection } = options;
    const paths = pathsIn(options);
    this.connection = connection;
    const forQueues = queueConnection ?? (typeof storage === 'string' ? storage : undefined);
    this.storage = new ScratchStorage(run, storage, forQueues);
    this.lease = leaseServiceBus(connection);
    for (const [role, path] of paths)
      this.entities.set(role, new ScratchEntity(this.lease.client, path, run, role === 'sessions'));
  }

  get facts(): QueueFacts | undefined {
    return this.administered?.facts;
  }

  /** Without it the check is not tried. The emulator, for one, serves it on another port. */
  administration(): Administration {
    if (this.administered) return this.administered;
    const error = this.whyUnadministered;
    if (lacksRights(error)) throw new NotTried('rights', 'It needs Manage rights.');
    throw new NotTried('settings', `The queue's settings could not be read. ${textOf(error)}`);
  }

  /** Rejects unless every entity is fit to be used. */
  async open(): Promise<void> {
    const { connection } = this;
    try {
      const facts = await factsOf(connection, this.entities.get('queue')!.path);
      this.administered = { facts, directory: new EntityDirectory(connection) };
    } catch (error) {
      this.whyUnadministered = error;
    }
    const directory = this.administered?.directory;
    for (const entity of this.entities.values()) await admit(entity, directory);
    const subscription = this.entities.get('subscription');
    if (subscription) this.mayPublish = await isOnlySubscription(subscription, directory);
    for (const entity of this.entities.values())
      this.run.removeLater(`Messages in "${entity.path}"`, () => entity.sweep());
  }

  /** Those that were named, and may be sent to. */
  usableRoles(): Role[] {
    return [...this.entities.keys()].filter((role) => role !== 'subscription' || this.mayPublish);
  }

  /** An entity that is empty now. */
  async entity(role: Role): Promise<ScratchEntity> {
    const entity = this.entities.get(role);
    if (!entity && this.facts?.tier === 'Basic' && role !== 'batches')
      throw new NotTried('tier', 'The Basic tier has no sessions and no topics.');
    if (!entity) throw new NotTried('not-named', HOW_TO_NAME[role]);
    if (role === 'subscription' && !this.mayPublish)
      throw new NotTried(
        'rights',
        'It needs Manage rights to see that the topic has no other subscription.',
      );

    entity.requireUnused();
    // What an earlier check left would fail this one for the wrong reason.
    if (this.used.has(entity)) {
      await entity.sweep().catch(() => {
        throw new NotTried(
          'in-use',
          `An earlier check's messages could not be removed from "${entity.path}".`,
        );
      });
    }
    await Promise.all([entity.peek(), entity.deadLetters.peek()]);
    this.used.add(entity);
    return entity;
  }

  async close(): Promise<void> {
    await Promise.all([...this.entities.values()].map((entity) => entity.close()));
    await this.lease.release();
  }
}
