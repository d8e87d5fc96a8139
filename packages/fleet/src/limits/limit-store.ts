import { checkOptions, is, type LoggerOption } from '@holdfast/core';
import type { LimitStore } from '@holdfast/policies';

import { fleetTableRules, type FleetTableOptions } from '../rows';
import { LeasedShare } from './leased-share';
import { tableQuotaRows } from './quota-rows';

/** The options of `tableLimitStore`. */
export interface TableLimitStoreOptions extends FleetTableOptions {
  /** The longest that a first call waits for the table. One that takes longer is taken to be down. Default 2,000. */
  timeoutMs?: number;
  /** Told when the table is lost and when it is back. Default: pino on standard output. */
  logger?: LoggerOption;
}

/** A rate limit's `store`: all limiters of one name and `perMs` that use this table share one quota. */
export function tableLimitStore(options: TableLimitStoreOptions): LimitStore {
  checkOptions('tableLimitStore', options, {
    ...fleetTableRules,
    timeoutMs: is.number(1),
    logger: is.logger,
  });
  const { timeoutMs = 2_000, logger } = options;
  const settings = { rows: tableQuotaRows(options), timeoutMs, logger, random: Math.random };
  return { shareFor: (user) => new LeasedShare(user, settings) };
}
