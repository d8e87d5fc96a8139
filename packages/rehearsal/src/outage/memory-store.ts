import type { CircuitStore, StoredCircuit } from '@holdfast/circuit-breaker';
import { sleep, type Clock } from '@holdfast/core';

const ROUND_TRIP_MS = 10;

/** A circuit store with a table's compare-and-swap and a table's delay, on any clock. */
export function memoryCircuitStore(clock: Clock): CircuitStore {
  const rows = new Map<string, StoredCircuit>();
  let writes = 0;
  return {
    async read(name) {
      await sleep(ROUND_TRIP_MS, undefined, clock);
      return rows.get(name);
    },
    async write(name, record, expectedVersion) {
      await sleep(ROUND_TRIP_MS, undefined, clock);
      if (rows.get(name)?.version !== expectedVersion) return undefined;
      const version = String(++writes);
      rows.set(name, { record, version });
      return version;
    },
  };
}
