import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

import { memoryRuns } from '../runs/memory-runs';
import { Archive } from './archive';
import { sortKeyOf } from './ids';
import type { RecordStore, StoredRecord } from './store';

const PAGE_SIZE = 1_000;

function memoryStore(): RecordStore {
  const records = new Map<string, StoredRecord>();
  let order: { id: string; sortKey: string }[] | undefined;
  const inOrder = (): NonNullable<typeof order> =>
    (order ??= Array.from(records.keys(), (id) => ({ id, sortKey: sortKeyOf(id) })).sort(
      (one, other) => (one.sortKey < other.sortKey ? -1 : 1),
    ));
  return {
    durable: false,
    runs: memoryRuns(),
    exists: async () => true,
    async create() {},
    async insert(added) {
      for (const { entry, bytes } of added) {
        if (records.has(entry.id)) continue;
        // The encoder's buffer has room to spare, which a copy does not keep alive.
        const record = { entry: { ...entry, etag: randomUUID() }, bytes: Buffer.from(bytes) };
        records.set(entry.id, record);
        order = undefined;
      }
      return new Map();
    },
    async *scan({ source }, { after } = {}) {
      const start = after ? sortKeyOf(after) : '';
      let count = 0;
      for (const { id, sortKey } of inOrder()) {
        const record = sortKey > start ? records.get(id) : undefined;
        if (!record || (source && record.entry.source !== source)) continue;
        yield record;
        // As between a table's pages, the rest of the process gets a turn.
        if (++count % PAGE_SIZE === 0) await setImmediate();
      }
    },
    sources: async () => [
      ...new Set(inOrder().flatMap(({ id }) => records.get(id)?.entry.source ?? [])),
    ],
    find: async (id) => records.get(id)?.entry,
    read: async (id) => records.get(id),
    readAll: async (entries) => entries.map(({ id }) => records.get(id)),
    async update(entries, change) {
      return entries.flatMap((seen) => {
        const record = records.get(seen.id);
        if (record?.entry.etag !== seen.etag) return [];
        const { edit = record.edit, ...fields } = change(seen);
        const entry = { ...seen, ...fields, etag: randomUUID() };
        records.set(entry.id, { entry, bytes: record.bytes, edit: edit ?? undefined });
        return entry;
      });
    },
    remove: async (entries) => entries.filter(({ id }) => records.delete(id)).length,
    async sweep() {},
  };
}

/** An archive that ends with the process, for tests. Only a broker on loopback can be drained into it. */
export function memoryArchive(): Archive {
  return new Archive(memoryStore());
}
