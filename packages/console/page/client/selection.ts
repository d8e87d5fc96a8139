import type { Selection } from '../../src/api/selection';
import type { Params } from './route';

export type { Selection };

/** The server checks the values. */
export function selectionIn({
  source,
  system,
  id,
  status,
  cause,
  since,
  until,
  search,
}: Params): Selection {
  return { source, system, id, status, cause, since, until, search } as Selection;
}

/** How an address names a source. */
export const sourceOf = (source: string, kind: string | undefined): Selection => ({
  source,
  system: kind === 'storage-queue' || kind === 'storagequeue' ? 'storagequeue' : undefined,
});
