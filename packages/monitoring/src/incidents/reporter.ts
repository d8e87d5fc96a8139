import { backgroundClock, checkOptions, type Clock } from '@holdfast/core';

import { sendAlert } from './send-alert';
import { claimsWithFallback, memoryClaims, type OwnClaims } from './claims';
import { Incident, type Finding, type IncidentSettings } from './incident';
import { alertRules, QUIET_MS, type AlertOptions } from './options';

/** Turns findings into one alert per incident. Only `flush` waits, and nothing throws. */
export interface IncidentReporter {
  /** Reports a bad state, with its current figures. Call it again for as long as the state lasts. */
  raise(finding: Finding): void;
  /**
   * Reports new events. Their figures are added to the incident's, and it closes
   * by itself after `quietMs` without another.
   */
  add(finding: Finding): void;
  /**
   * Reports that this instance is healthy. The closing message follows once nobody has raised it for `quietMs`,
   * under `title` if one is given.
   */
  clear(key: string, title?: string): void;
  /** Resolves when the alerts that are due have been sent or given up on. */
  flush(): Promise<void>;
}

interface SharedState extends OwnClaims {
  incidents: Map<string, Incident>;
}

const sharedStates = new WeakMap<object, SharedState>();

// Reporters with the same destination share their incidents, so that a job run every minute alerts once.
function sharedStateFor({ alerts, logger }: AlertOptions, clock: Clock): SharedState {
  const place = alerts ?? logger ?? clock;
  const state = sharedStates.get(place) ?? {
    claims: memoryClaims(clock),
    unknownToFleet: new Set(),
    incidents: new Map(),
  };
  sharedStates.set(place, state);
  return state;
}

/** Reports incidents to a channel, or to the log. */
export function incidentReporter(options: AlertOptions = {}): IncidentReporter {
  checkOptions('incidentReporter', options, alertRules);
  const { claims, logger, clock = backgroundClock } = options;
  const state = sharedStateFor(options, clock);
  const { incidents } = state;
  const settings: IncidentSettings = {
    claims: claims ? claimsWithFallback(claims, state, logger, options.clock) : state.claims,
    clock,
    remindAfterMs: options.remindAfterMs ?? 3_600_000,
    quietMs: options.quietMs ?? QUIET_MS,
    sendAlert: (alert) => sendAlert(alert, options),
    forget: (key) => incidents.delete(key),
  };

  function incidentFor(finding: Finding): Incident {
    const incident = incidents.get(finding.key) ?? new Incident(finding, settings);
    incident.settings = settings;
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
