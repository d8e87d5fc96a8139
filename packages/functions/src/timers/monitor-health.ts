import { checkOptions, is, optionError } from '@holdfast/core';
import type { HealthChecks, HealthOptions } from '@holdfast/monitoring';

import { HostJson } from '../host/host-json';
import { library } from '../host/library';
import { joinApp, processLogger } from '../host/invocation-budget';
import { ownerOf, withNamesExpanded } from '../names';
import { claimsOf, registerTimer, timerRules, type TimerOptions } from './timer';

/** What `monitorHealth` takes. A name may hold `%SETTING%`. */
export interface MonitorHealthOptions extends Omit<HealthOptions, 'alertClaims'>, TimerOptions {}

/** Registers a timer function that runs the health checks and sends their alerts. */
export function monitorHealth(name: string, given: MonitorHealthOptions = {}): void {
  const owner = ownerOf('monitorHealth', name);
  if (!is.object.accepts(given)) throw optionError(owner, 'options', is.object.must, given);
  const { schedule, alertClaims: claims, ...options } = withNamesExpanded(given);
  checkOptions(owner, { schedule, alertClaims: claims }, timerRules);
  if (!options.storageQueue)
    options.connection = HostJson.ofThisApp().overHostTransport(options.connection);
  const alertClaims = claimsOf(given);

  // The timer fires on one instance, but every instance has an error rate and circuits of its own.
  let checks: HealthChecks | undefined;
  library().app.hook.appStart(async () => {
    const { healthChecks, healthRules } = await import('@holdfast/monitoring');
    checkOptions<HealthOptions>(owner, options, healthRules);
    checks = healthChecks({ ...options, alertClaims, logger: options.logger ?? processLogger });
  });
  registerTimer(name, given, async () => checks?.run());
  joinApp(options.logger, async () => checks?.stop());
}
