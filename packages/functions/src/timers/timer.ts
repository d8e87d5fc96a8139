import { HostJson } from '../host/host-json';
import { resolveConnection } from '@holdfast/connections';
import { is, systemRuntime, type AlertClaims, type LoggerOption, type Rules } from '@holdfast/core';

import { library } from '../host/library';
import { InvocationBudget } from '../host/invocation-budget';

/** The options that the timer functions share. */
export interface TimerOptions {
  /** An NCRONTAB expression or a `%SETTING%`. Default: every minute. */
  schedule?: string;
  /** So that one instance alerts for all. Default, with `alerts`: a table in `AzureWebJobsStorage`. */
  alertClaims?: AlertClaims | false;
}

export const timerRules: Rules<TimerOptions> = {
  schedule: is.text,
  alertClaims: is.either(
    is.withMethods('claims from tableAlertClaims()', 'raise', 'resolve'),
    is.oneOf(false),
  ),
};

/** The setting of the app's own storage account, once it is known to be usable for tables. */
export function appStorage(): string {
  const setting = 'AzureWebJobsStorage';
  resolveConnection(setting, 'table');
  return setting;
}

export function claimsOf(options: TimerOptions & { alerts?: unknown }): AlertClaims | undefined {
  if (options.alertClaims !== undefined || !options.alerts) return options.alertClaims || undefined;
  const connection = appStorage();
  let claims: Promise<AlertClaims> | undefined;
  const open = (): Promise<AlertClaims> =>
    (claims ??= import('@holdfast/fleet').then((fleet) => fleet.tableAlertClaims({ connection })));
  return {
    raise: async (key, remindAfterMs) => (await open()).raise(key, remindAfterMs),
    resolve: async (key, quietMs) => (await open()).resolve(key, quietMs),
  };
}

/** Registers `work` on a timer. Its invocation ends before the function's time does. */
export function registerTimer(
  name: string,
  { schedule = '0 * * * * *', logger }: TimerOptions & { logger?: LoggerOption },
  work: (budget: InvocationBudget) => Promise<unknown>,
): void {
  const limitMs = HostJson.ofThisApp().functionTimeoutMs;
  library().app.timer(name, {
    schedule,
    handler: (_timer, invocation) =>
      InvocationBudget.run(invocation, { limitMs, logger, runtime: systemRuntime }, (budget) =>
        budget.inTime(work(budget)),
      ),
  });
}
