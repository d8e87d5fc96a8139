import { randomUUID } from 'node:crypto';

import type { LocalQueueOptions, LocalTopicOptions } from '@holdfast/testing';

import { remoteNamespace } from './service-bus-remote';

/** Where entities are made: the local broker, or a namespace that outlives the tests. */
export interface Backend {
  readonly connectionString: string;
  createQueue(name: string, options: LocalQueueOptions): void | Promise<void>;
  createTopic(name: string, options: LocalTopicOptions): void | Promise<void>;
  close(): Promise<void>;
}

export interface ServiceBusUnderTest {
  readonly connectionString: string;
  /** Creates a queue, and resolves to its unique name. */
  createQueue(options?: LocalQueueOptions): Promise<string>;
  /** Creates a topic with its subscriptions, and resolves to its unique name. */
  createTopic(options?: LocalTopicOptions): Promise<string>;
  /** Deletes all that was created. */
  close(): Promise<void>;
}

/** The local broker, or the namespace whose connection string is in `HOLDFAST_TEST_SERVICE_BUS`. */
export async function serviceBusUnderTest(env = process.env): Promise<ServiceBusUnderTest> {
  const { HOLDFAST_TEST_SERVICE_BUS: remote, HOLDFAST_TEST_SERVICE_BUS_ADMIN: admin } = env;
  const backend: Backend = remote
    ? await remoteNamespace(remote, admin || remote)
    : await (await import('@holdfast/testing')).startLocalBroker();
  const uniqueName = (kind: string): string => `holdfast-${kind}-${randomUUID().slice(0, 8)}`;

  return {
    connectionString: backend.connectionString,
    async createQueue(options = {}) {
      const name = uniqueName('queue');
      await backend.createQueue(name, options);
      return name;
    },
    async createTopic(options = {}) {
      const name = uniqueName('topic');
      await backend.createTopic(name, options);
      return name;
    },
    close: () => backend.close(),
  };
}
