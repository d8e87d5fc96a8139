import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import type { LoggerOption } from '@holdfast/core';
import type { Archive, SourceName } from '@holdfast/dlq-archiver';
import type { CircuitControls } from '@holdfast/fleet';
import type { Inbox } from '@holdfast/inbox';

import { Refusal } from '../server/failure';

/** What the console works on. Of all this, only `target` reaches the browser. */
export interface Backend {
  target: { namespace?: string; account?: string };
  connection?: ServiceBusConnection;
  queueConnection?: QueueConnection;
  /** Default: the whole namespace. */
  sources?: SourceName[];
  archive?: Archive;
  inbox?: Inbox;
  circuits?: CircuitControls;
  logger: LoggerOption;
  /** The demo's payment API. */
  demoApi?: { isUp: boolean };
}

/** Gives an optional part of the backend, or refuses the request if it is missing. */
export function need<
  Part extends 'connection' | 'queueConnection' | 'archive' | 'inbox' | 'circuits',
>(backend: Backend, part: Part): NonNullable<Backend[Part]> {
  const found = backend[part];
  if (found) return found;
  throw part === 'connection'
    ? new Refusal('no-namespace', 'This needs a Service Bus connection, and the console has none.')
    : new Refusal('no-account', 'This needs a storage account, and the console has none.');
}
