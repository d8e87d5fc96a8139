// Several namespaces or storage accounts can share an archive, and have queues of the same name.
import { OptionError } from '@holdfast/core';

import type { ArchiveFilter } from './filter';
import { needsMessage } from './message-filter';
import type { ArchiveEntry } from './record';
import { search } from './search';
import type { RecordStore } from './store';

/** A namespace or storage account that records came from. */
export type Origin = Required<Pick<ArchiveEntry, 'system' | 'host'>>;

/** The origins of the records that match. It reads about one record of each. */
async function originsOf(
  store: RecordStore,
  filter: ArchiveFilter,
  found: Origin[] = [],
): Promise<Origin[]> {
  const exceptHosts = found.map(({ host }) => host);
  const entries = search(store, filter, { exceptHosts, onUnreadable() {} });
  for await (const { system, host } of entries)
    if (host && !exceptHosts.includes(host))
      return originsOf(store, filter, [...found, { system, host }]);
  return found;
}

// An app may well have one namespace and one storage account.
const areMixed = (origins: Origin[]): boolean =>
  new Set(origins.map(({ system }) => system)).size < origins.length;

/**
 * The hosts of the matching records, if they are of several namespaces or accounts, or of another
 * namespace than `namespace`. None if the filter chooses for itself, by `host` or by `id`.
 */
export async function unexpectedHosts(
  store: RecordStore,
  filter: ArchiveFilter,
  namespace?: string,
): Promise<string[]> {
  if (filter.host ?? filter.id) return [];
  const expected: Origin[] = namespace ? [{ system: 'servicebus', host: namespace }] : [];
  const areUnexpected = (origins: Origin[]): boolean =>
    areMixed([...expected, ...origins.filter(({ host }) => host !== namespace)]);
  // Most archives are not shared, which shows without searching any body.
  let origins = await originsOf(store, { ...filter, where: undefined, containing: undefined });
  if (areUnexpected(origins) && needsMessage(filter)) origins = await originsOf(store, filter);
  return areUnexpected(origins) ? origins.map(({ host }) => host).sort() : [];
}

/** Refuses a filter that reaches into several namespaces or accounts without saying so. */
export async function requireOneOrigin(
  owner: string,
  store: RecordStore,
  filter: ArchiveFilter,
): Promise<void> {
  const hosts = await unexpectedHosts(store, filter);
  if (hosts.length === 0) return;
  throw new OptionError(
    `${owner}: the matching records came from ${hosts.join(' and ')}. Nothing was changed. Say which you mean with host, which also takes a list.`,
  );
}
