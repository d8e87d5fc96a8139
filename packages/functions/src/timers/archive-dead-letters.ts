import { isConnection, resolveConnection } from '@holdfast/connections';
import { checkOptions, is, lineLogger, log, type Rules } from '@holdfast/core';
import type { Archive, DrainOptions } from '@holdfast/dlq-archiver';
import { sourceOf, sourceRules, type SourceOptions } from '@holdfast/service-bus';

import { HostJson } from '../host/host-json';
import { joinApp, type InvocationBudget } from '../host/invocation-budget';
import { ownerOf, withNamesExpanded } from '../names';
import { appStorage, claimsOf, registerTimer, timerRules, type TimerOptions } from './timer';

type PassedOn = 'connection' | 'storageQueue' | 'triage' | 'maxRoundTrips' | 'alerts' | 'logger';

/** What `archiveDeadLetters` takes. A name may hold `%SETTING%`. */
export interface ArchiveDeadLettersOptions
  extends SourceOptions, TimerOptions, Pick<DrainOptions, PassedOn> {
  /** Default: the table `deadletters` in `AzureWebJobsStorage`. */
  archive?: Archive;
}

// Only what can be checked without loading the archiver. It checks the rest when it runs.
const rules: Rules<ArchiveDeadLettersOptions> = {
  connection: is.required(is.either(isConnection.serviceBus, isConnection.queue)),
  ...sourceRules,
  storageQueue: is.text,
  archive: is.object,
  triage: is.function,
  maxRoundTrips: is.integer(0),
  alerts: is.function,
  logger: is.logger,
  ...timerRules,
};

// The next tick tries again, so an archive that stays down should fail this invocation, not fill it.
const LONGEST_PAUSE_MS = 30_000;

/** Registers a timer function that moves dead letters into an archive, within the function's time. */
export function archiveDeadLetters(name: string, given: ArchiveDeadLettersOptions): void {
  const owner = ownerOf('archiveDeadLetters', name);
  checkOptions(owner, given, rules);
  const { schedule: _schedule, ...options } = withNamesExpanded(given);
  const entity = options.storageQueue ?? sourceOf(owner, options).name;
  if (!options.storageQueue)
    options.connection = HostJson.ofThisApp().overHostTransport(options.connection);
  resolveConnection(options.connection, options.storageQueue ? 'queue' : 'serviceBus');
  const alertClaims = claimsOf(options);
  let { archive } = options;
  if (!archive) appStorage();

  // An incident is remembered by where it was reported, so one logger serves every run.
  let latest: InvocationBudget | undefined;
  const logger = options.logger ?? lineLogger(() => latest?.sink);

  registerTimer(name, given, async (budget) => {
    latest = budget;
    const { signal } = budget.lease;
    const { drainDeadLetters, tableArchive } = await import('@holdfast/dlq-archiver');
    archive ??= tableArchive({ connection: appStorage() });
    const totals = await drainDeadLetters({
      ...options,
      archive,
      alertClaims,
      signal,
      maxPauseMs: Math.min(LONGEST_PAUSE_MS, budget.timeLeftMs() / 4),
      logger,
    });
    if (Object.values(totals).some((count) => count > 0))
      log(logger, 'info', { entity, ...totals }, 'Dead letters drained');
    return totals;
  });
  joinApp(options.logger);
}
