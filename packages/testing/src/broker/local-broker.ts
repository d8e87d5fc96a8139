import { checkOptions, is, optionError, systemClock, type Subscription } from '@holdfast/core';
import { holdManualClock } from '@holdfast/rehearsal';

import { connectionStringFor, type AccessRight } from './access';
import { Faults, type Refusal } from './faults';
import { idle, type IdleOptions } from './idle';
import {
  brokerRules,
  latencyRule,
  type LocalBrokerOptions,
  type LocalQueueOptions,
  type LocalTopicOptions,
} from './options';
import { listen } from './server';
import { emptyStats, type BrokerStats } from './stats';
import { countsOf, type EntityCounts } from './store/counts';
import { Namespace } from './store/namespace';
import { contentOf, deadLettersOf, type LocalDeadLetter, type LocalMessage } from './test-messages';

/**
 * A running local broker. An `entity` is a path: `'orders'`, `'events'`,
 * `'events/subscriptions/billing'` or `'orders/$DeadLetterQueue'`.
 */
export interface LocalBroker {
  /** Has every right. */
  readonly connectionString: string;
  readonly port: number;
  /** A connection string whose key has only these rights. */
  connectionStringWith(options: { rights: readonly AccessRight[] }): string;
  createQueue(name: string, options?: LocalQueueOptions): void;
  createTopic(name: string, options?: LocalTopicOptions): void;
  /** Deletes a queue, topic or subscription with its messages, and detaches its clients. */
  deleteEntity(entity: string): void;
  /** Puts messages on a queue or topic at once. It needs no client, and `refuse` and `stats` leave it out. */
  send(entity: string, messages: LocalMessage | readonly LocalMessage[]): void;
  /** The dead letters of one entity, or of all. They stay where they are. */
  deadLetters(entity?: string): LocalDeadLetter[];
  /** Resolves once every message, retries included, is completed or dead-lettered. Under virtual time it skips the waits. */
  idle(options?: IdleOptions): Promise<void>;
  counts(entity: string): EntityCounts;
  stats(): BrokerStats;
  /** Sets the real time that is added to each round trip. */
  setLatency(latencyMs: number): void;
  /** Fails an operation until the result is disposed, or `times` is used up. */
  refuse(refusal: Refusal): Subscription;
  /** Cuts every connection. Locks stay until they expire. */
  dropConnections(): void;
  /** Detaches every link to an entity, as Azure does to one that has been idle for 10 minutes. */
  detachLinks(): void;
  /** Closes every connection with an error, as Azure does to one that has had no link for 5 minutes. */
  closeConnections(): void;
  /** Ends every message and session lock of the entity and its dead-letter queues now. */
  expireLocks(entity: string): void;
  /** Makes every scheduled message of a queue or topic due now, and returns how many there were. */
  releaseScheduled(entity: string): number;
  close(): Promise<void>;
}

const rightsRule = is.required(is.listOf(is.oneOf('Listen', 'Send', 'Manage')));

/** Starts an in-memory Service Bus on loopback, for tests that use the real SDK. */
export async function startLocalBroker(options: LocalBrokerOptions = {}): Promise<LocalBroker> {
  checkOptions('startLocalBroker', options, brokerRules);
  const namespace = new Namespace(options.tier ?? 'Standard', options.clock ?? systemClock);
  namespace.create(options);
  const faults = new Faults(options.latencyMs ?? 0);
  const stats = emptyStats();
  const { lostSessions = 'lapse' } = options;
  const server = await listen(options.port ?? 0, { namespace, faults, stats, lostSessions });
  const hold =
    options.clock && holdManualClock(options.clock, (time) => namespace.lockLapsingBy(time));

  return {
    connectionString: connectionStringFor(server.port, ['Manage']),
    port: server.port,
    connectionStringWith(key) {
      checkOptions('broker.connectionStringWith', key, { rights: rightsRule });
      return connectionStringFor(server.port, key.rights);
    },
    createQueue: (name, queue = {}) => namespace.create({ queues: { [name]: queue } }),
    createTopic: (name, topic = {}) => namespace.create({ topics: { [name]: topic } }),
    deleteEntity: (entity) => namespace.delete(entity),
    send: (entity, messages) =>
      void namespace.intake(entity).send([messages].flat().map(contentOf)),
    deadLetters: (entity) => namespace.entities(entity).flatMap(deadLettersOf),
    idle: (until) => idle(namespace, until),
    counts: (entity) => countsOf(namespace.get(entity)),
    stats: () => ({ ...stats }),
    setLatency(latencyMs) {
      if (!latencyRule.accepts(latencyMs))
        throw optionError('broker.setLatency', 'latencyMs', latencyRule.must, latencyMs);
      faults.latencyMs = latencyMs;
    },
    refuse(refusal) {
      // A misspelt entity would refuse nothing, and the test would pass for the wrong reason.
      if (typeof refusal?.entity === 'string') namespace.get(refusal.entity);
      return faults.refuse(refusal);
    },
    dropConnections: server.dropConnections,
    detachLinks: () => server.connections.forEach((connection) => connection.detachLinks()),
    closeConnections: () => server.connections.forEach((connection) => connection.forceClose()),
    expireLocks: (entity) => namespace.expireLocks(entity),
    releaseScheduled: (entity) => namespace.intake(entity).releaseScheduled(),
    async close() {
      hold?.dispose();
      await server.close();
      namespace.timeline.stop();
    },
  };
}
