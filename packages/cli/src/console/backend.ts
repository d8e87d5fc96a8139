import { addressOf } from '@holdfast/connections';
import type { Backend } from '@holdfast/console';

import { inboxIn, type InboxFlags } from '../dlq/inbox-flags';
import { archiveIfAny, type ArchiveFlags } from '../dlq/open-archive';
import { terminalLogger } from '../dlq/progress';
import { sourcesIn, type SourceListFlags } from '../dlq/source-list-flags';
import { ifConfigured, serviceBusConnection, storageConnection } from '../shared';

export interface BackendFlags extends ArchiveFlags, InboxFlags, SourceListFlags {
  queueConnection?: string;
  fleetTable?: string;
}

/** Connects to nothing yet: the page says what cannot be reached, and what to do about it. */
export async function backendIn(flags: BackendFlags): Promise<Backend> {
  const { CircuitAdmin } = await import('@holdfast/fleet');
  const { tableInbox } = await import('@holdfast/inbox');
  const sources = sourcesIn(flags);
  const bus = (): Backend['connection'] => serviceBusConnection(flags);
  const queues = (): string =>
    storageConnection({ ...flags, storage: flags.queueConnection ?? flags.storage }, 'queue');
  // An app that has only Storage Queues has no namespace.
  const connection = flags.storageQueue && !flags.source ? ifConfigured(bus) : bus();
  const archive = await archiveIfAny(flags, connection);
  const storage = archive && storageConnection(flags);
  return {
    target: {
      namespace: connection && addressOf(connection, 'serviceBus')?.name,
      account: storage && addressOf(storage, 'table')?.name,
    },
    connection,
    queueConnection: flags.storageQueue ? queues() : archive && ifConfigured(queues),
    sources,
    archive,
    inbox: archive && tableInbox({ ...inboxIn(flags), logger: terminalLogger }),
    circuits: storage
      ? new CircuitAdmin({ connection: storage, tableName: flags.fleetTable })
      : undefined,
    logger: terminalLogger,
  };
}
