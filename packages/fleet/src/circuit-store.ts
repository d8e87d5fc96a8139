import type { CircuitStore } from '@holdfast/circuit-breaker';
import { checkOptions, is, type LoggerOption } from '@holdfast/core';

import { CIRCUITS, columnsOf, recordIn } from './circuit-rows';
import { fleetTableRules, Rows, type FleetTableOptions } from './rows';

/** The options of `tableCircuitStore`. */
export interface TableCircuitStoreOptions extends FleetTableOptions {
  /** A breaker in use reads its row no more often than this. Default 2,000. */
  refreshMs?: number;
  /** The longest that a first call or a probe waits for the table. Default 2,000. */
  timeoutMs?: number;
  /** Told when the table is lost and when it is back. Default: pino on standard output. */
  logger?: LoggerOption;
}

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
  return {
    refreshMs,
    timeoutMs,
    logger,
    async read(name, signal) {
      const row = await rows.read(name, signal);
      return row && { record: recordIn(row), version: row.etag };
    },
    write: (name, record, version, signal) => rows.write(name, columnsOf(record), version, signal),
  };
}
