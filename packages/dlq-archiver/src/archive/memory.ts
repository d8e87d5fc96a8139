import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

import { memoryRuns } from '../runs/memory-runs';
import { Archive } from './archive';
import { partitionOf, sortKeyOf } from './ids';
import type { RecordStore, StoredRecord } from './store';

const PAGE_SIZE = 100;

/** Every id that was ever stored, in the order of a table's keys. */
class SortedIds {
  private readonly known = new Set<string>();
  private sorted: { id: string; key: string }[] = [];
  private added: typeof this.sorted = [];

  add(id: string): void {
    if (!this.known.has(id)) this.added.push({ id, key: sortKeyOf(id) });
    this.known.add(id);
  }

  *from(source?: string, after?: string): Generator<string> {
    // A new array, since another scan may be reading the old one.
    if (this.added.length > 0)
      this.sorted = this.sorted
        .concat(this.added.splice(0))
        .sort((one, other) => (one.key < other.key ? -1 : 1));
    const prefix = source ? `${partitionOf(source)} ` : '';
    const start = after ? sortKeyOf(after) : '';
    for (const { id, key } of this.sorted) if (key > start && key.startsWith(prefix)) yield id;
  }
}

function memoryStore(): RecordStore {
  const records = new Map<string, StoredRecord>();
  const index = new SortedIds();
  const countBySource = new Map<string, number>();
  const tally = (source: string, change: number): unknown =>
    countBySource.set(source, (countBySource.get(source) ?? 0) + change);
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
        index.add(entry.id);
        tally(entry.source, 1);
      }
      return new Map();
    },
    async *scan({ source }, { after } = {}) {
      let count = 0;
      for (const id of index.from(source, after)) {
        const record = records.get(id);
        if (!record) continue;
        yield record;
        // As between a table's pages, the rest of the process gets a turn.
        if (++count % PAGE_SIZE === 0) await setImmediate();
      }
    },
    sources: async () =>
      [...countBySource]
        .flatMap(([source, count]) => (count > 0 ? source : []))
        .sort((one, other) => (partitionOf(one) < partitionOf(other) ? -1 : 1)),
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
    async remove(entries) {
      const removed = entries.filter(({ id }) => records.delete(id));
      for (const { source } of removed) tally(source, -1);
      return removed.length;
    },
    async sweep() {},
  };
}

/** An archive that ends with the process, for tests. Only a broker on loopback can be drained into it. */
export function memoryArchive(): Archive {
  return new Archive(memoryStore());
}
