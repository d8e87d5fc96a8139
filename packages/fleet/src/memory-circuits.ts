import { randomUUID } from 'node:crypto';

import type { CircuitStore } from '@holdfast/circuit-breaker';

import { CircuitControls } from './circuit-admin';
import { columnsOf, recordIn } from './circuit-rows';
import { FORMAT, type Row, type RowStore } from './rows';

/** Circuits that are shared within one process, with the operator's controls for them. */
export function memoryCircuits(): { store: CircuitStore; controls: CircuitControls } {
  const byName = new Map<string, Row>();
  const rows: RowStore = {
    read: async (name) => byName.get(name),
    list: async () => [...byName.values()],
    async write(name, columns, expectedEtag) {
      if (byName.get(name)?.etag !== expectedEtag) return undefined;
      const etag = randomUUID();
      byName.set(name, { ...columns, format: FORMAT, name, etag });
      return etag;
    },
  };
  const store: CircuitStore = {
    async read(name) {
      const row = byName.get(name);
      return row && { record: recordIn(row), version: row.etag };
    },
    write: (name, record, version, signal) => rows.write(name, columnsOf(record), version, signal),
  };
  return { store, controls: new CircuitControls(rows) };
}
