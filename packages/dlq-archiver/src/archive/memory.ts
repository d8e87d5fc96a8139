import { randomUUID } from 'node:crypto';

import { memoryRuns } from '../runs/memory-runs';
import { Archive } from './archive';
import type { RecordStore, StoredRecord } from './store';

function memoryStore(): RecordStore {
  const records = new Map<string, StoredRecord>();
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
      }
      return new Map();
    },
    async *scan() {
      for (const id of [...records.keys()].sort()) {
        const record = records.get(id);
        if (record) yield record.entry;
      }
    },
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
