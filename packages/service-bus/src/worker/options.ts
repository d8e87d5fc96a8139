import { isConnection, type ServiceBusConnection } from '@holdfast/connections';
import { is, type Rules } from '@holdfast/core';
import {
  handlerRules,
  workerControlRules,
  type HandlerOptions,
  type WorkerControls,
} from '@holdfast/recovery';

import { sourceRules, type SourceOptions } from '../source';

/** What `startWorker` takes. */
export interface WorkerOptions<Body = unknown>
  extends HandlerOptions<Body>, SourceOptions, WorkerControls {
  connection: ServiceBusConnection;
  /** For an entity that requires sessions: each is handled in order, and retried in place. */
  sessions?: boolean;
  /** Whether the original's expiry time holds for its copies. Default true. */
  preserveExpiry?: boolean;
}

export const workerRules: Rules<WorkerOptions<never>> = {
  connection: is.required(isConnection.serviceBus),
  ...sourceRules,
  ...handlerRules,
  ...workerControlRules,
  sessions: is.boolean,
  preserveExpiry: is.boolean,
};
