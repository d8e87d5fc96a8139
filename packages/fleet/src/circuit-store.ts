import type { CircuitStore, StoredCircuit } from '@holdfast/circuit-breaker';
import { checkOptions, is, type LoggerOption } from '@holdfast/core';

import { CIRCUITS, columnsOf, recordIn } from './circuit-rows';
import { RowMirror } from './row-mirror';
import { fleetTableRules, Rows, type FleetTableOptions, type Row } from './rows';

/** The options of `tableCircuitStore`. */
export interface TableCircuitStoreOptions extends FleetTableOptions {
  /** A breaker in use reads its row no more often than this. Default 2,000. */
  refreshMs?: number;
  /** The longest that a first call or a probe waits for the table. Default 2,000. */
  timeoutMs?: number;
  /** Told when the table is lost and when it is back. Default: pino on standard output. */
  logger?: LoggerOption;
}

const circuitIn = (row: Row | undefined): StoredCircuit | undefined =>
  row && { record: recordIn(row), version: row.etag };

/** A breaker's `store`: all breakers of one name that use this table share one circuit. */
export function tableCircuitStore(options: TableCircuitStoreOptions): CircuitStore {
  checkOptions('tableCircuitStore', options, {
    ...fleetTableRules,
    refreshMs: is.number(1),
    timeoutMs: is.number(1),
    logger: is.logger,
  });
  const { refreshMs, timeoutMs, logger } = options;
  const rows = new Rows(options, CIRCUITS);
  const mirror = new RowMirror(rows);
  return {
    refreshMs,
    timeoutMs,
    logger,
    async read(name, signal) {
      const row = await rows.read(name, signal);
      if (!row) mirror.forget(name);
      return circuitIn(row);
    },
    async readAll(signal) {
      await mirror.update(signal);
      // Decoded on demand, so that a damaged row troubles only its own breaker.
      return { get: (name) => circuitIn(mirror.get(name)) };
    },
    write: (name, record, version, signal) => rows.write(name, columnsOf(record), version, signal),
  };
}
