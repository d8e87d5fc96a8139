import { addressOf, ConnectionError } from '@holdfast/connections';
import type { Archive, ArchiveFilter } from '@holdfast/dlq-archiver';

import {
  CommandError,
  ifConfigured,
  printable,
  serviceBusAddress,
  type ConnectionFlags,
} from '../shared';

function namespaceIn(flags: ConnectionFlags): string | undefined {
  try {
    return ifConfigured(() => addressOf(serviceBusAddress(flags), 'serviceBus')?.host);
  } catch (error) {
    // These commands do not connect to it, so a wrong setting must not stop them.
    if (error instanceof ConnectionError) return undefined;
    throw error;
  }
}

/** Records of several namespaces, or of another than the settings name, must be chosen with `--host`. */
export async function requireHost(
  archive: Archive,
  filter: ArchiveFilter,
  flags: ConnectionFlags,
): Promise<void> {
  const namespace = namespaceIn(flags);
  const hosts = await archive.unexpectedHosts(filter, namespace);
  if (hosts.length === 0) return;
  const own = namespace ? `, and your settings name ${namespace}` : '';
  throw new CommandError(
    printable(
      `The matching records came from ${hosts.join(' and ')}${own}. Say which you mean with --host, and repeat it for several.`,
    ),
  );
}
