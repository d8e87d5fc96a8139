import { printable } from '@holdfast/core';
import { holdfastCommand } from '@holdfast/monitoring';

import { isConnectionString, type ConnectionFlags } from './connections';

/** The archive's default table. */
export const DEFAULT_TABLE = 'deadletters';

/** A command to suggest, with the flags that keep it on this namespace and account. Secrets are replaced by `...`. */
export function nextCommand(
  flags: ConnectionFlags & { table?: string },
  ...words: string[]
): string {
  const { settings, connection, storage, table, transportType, webProxy } = flags;
  const kept = Object.entries({
    '--settings': settings,
    '--connection': isConnectionString(connection) ? '...' : connection,
    '--storage': isConnectionString(storage) ? '...' : storage,
    '--table': table === DEFAULT_TABLE ? undefined : table,
    '--transport-type': transportType,
    '--web-proxy': webProxy?.includes('@') ? '...' : webProxy,
  }).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value]));
  return printable(holdfastCommand(...words, ...kept));
}
