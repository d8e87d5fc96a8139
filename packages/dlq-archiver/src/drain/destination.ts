import { addressOf } from '@holdfast/connections';
import { OptionError } from '@holdfast/core';

import type { Archive } from '../archive/archive';
import type { Place } from '../dead-letter';

/** Refuses to move real messages into memory or an emulator. It connects to nothing. */
export function requireLastingArchive(
  owner: string,
  archive: Archive,
  connection: string | object,
  system: Place['system'] = 'servicebus',
): void {
  const { store } = archive;
  const origin = addressOf(connection, system === 'servicebus' ? 'serviceBus' : 'queue');
  if (origin?.isDevelopment) return;
  const name = origin?.name ?? 'this broker';
  if (!store.durable) {
    throw new OptionError(
      `${owner}: a memoryArchive() ends with this process, so the messages of ${name} would be lost. Use tableArchive().`,
    );
  }
  if (store.account?.isDevelopment) {
    throw new OptionError(
      `${owner}: the archive is in development storage (${store.account.name} at ${store.account.host}), where the messages of ${name} would be lost. Give the archive a real storage account.`,
    );
  }
}

/** A key that may write rows need not be allowed to create tables. */
export async function createIfMissing(archive: Archive, signal?: AbortSignal): Promise<void> {
  const { store } = archive;
  if (!(await store.exists(signal))) await store.create(signal);
}
