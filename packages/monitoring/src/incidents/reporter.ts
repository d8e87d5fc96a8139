import { checkOptions, type AlertClaims } from '@holdfast/core';

import { backgroundClock } from '../background-clock';
import { announce } from './announce';
import { claimsWithFallback, memoryClaims } from './claims';
import { Incident, type Finding, type IncidentSettings } from './incident';
import { alertRules, QUIET_MS, type AlertOptions } from './options';

/** Turns findings into one alert per incident. Only `flush` waits, and nothing throws. */
export interface IncidentReporter {
  /** For a state: it is wrong now, with these figures. Repeat it for as long as that is so. */
  raise(finding: Finding): void;
  /**
   * For events: these have just happened. Their figures are added to the incident's, and it closes
   * by itself after `quietMs` without another.
   */
  add(finding: Finding): void;
  /**
   * It is not wrong here now. The closing message follows once nobody has raised it for `quietMs`,
   * under `title` if one is given.
   */
  clear(key: string, title?: string): void;
  /** Resolves when the alerts that are due have been sent or given up on. */
  flush(): Promise<void>;
}

// Reporters with one channel share their memory, so that a job run every minute alerts once.
const claimsByChannel = new WeakMap<object, AlertClaims>();

function claimsFor({ alerts, claims, logger, clock }: AlertOptions): AlertClaims {
  const own = (alerts && claimsByChannel.get(alerts)) ?? memoryClaims(clock ?? backgroundClock);
  if (alerts) claimsByChannel.set(alerts, own);
  return claims ? claimsWithFallback(claims, own, logger, clock) : own;
}

export function incidentReporter(options: AlertOptions = {}): IncidentReporter {
  checkOptions('incidentReporter', options, alertRules);
  const incidents = new Map<string, Incident>();
  const settings: IncidentSettings = {
    claims: claimsFor(options),
    clock: options.clock ?? backgroundClock,
    remindAfterMs: options.remindAfterMs ?? 3_600_000,
    quietMs: options.quietMs ?? QUIET_MS,
    announce: (alert) => announce(alert, options),
    forget: (key) => incidents.delete(key),
  };

  function incidentFor(finding: Finding): Incident {
    const incident = incidents.get(finding.key) ?? new Incident(finding, settings);
    incidents.set(finding.key, incident);
    return incident;
  }

  return {
    raise: (finding) => incidentFor(finding).raise(finding),
    add: (finding) => incidentFor(finding).add(finding),
    clear: (key, title) =>
      incidentFor({ key, title: key, causes: [], scope: 'fleet' }).clear(title),
    async flush() {
      await Promise.all([...incidents.values()].map(({ settled }) => settled));
    },
  };
}
