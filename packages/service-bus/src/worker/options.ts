import { isConnection, type ServiceBusConnection } from '@holdfast/connections';
import { is, type Rules } from '@holdfast/core';
import {
  handlerRules,
  workerControlRules,
  type HandlerOptions,
  type WorkerControls,
} from '@holdfast/recovery';

import {
  sourceRules,
  type QueueSource,
  type SourceOptions,
  type SubscriptionSource,
} from '../source';

interface CommonOptions<Body> extends HandlerOptions<Body>, WorkerControls {
  connection: ServiceBusConnection;
  /** For an entity that requires sessions: each is handled in order, and retried in place. */
  sessions?: boolean;
  /** Whether the original's expiry time holds for its copies. Default true. */
  preserveExpiry?: boolean;
}

/** What `startWorker` takes. */
export type WorkerOptions<Body = unknown> = CommonOptions<Body> &
  (QueueSource | SubscriptionSource);

export const workerRules: Rules<CommonOptions<never> & SourceOptions> = {
  connection: is.required(isConnection.serviceBus),
  ...sourceRules,
  ...handlerRules,
  ...workerControlRules,
  sessions: is.boolean,
  preserveExpiry: is.boolean,
};
