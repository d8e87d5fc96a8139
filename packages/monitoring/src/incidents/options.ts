import {
  is,
  type AlertChannel,
  type AlertClaims,
  type Clock,
  type LoggerOption,
  type Rules,
} from '@holdfast/core';

/** Where alerts go, and how often. */
export interface AlertOptions {
  /** `slackAlerts`, `teamsAlerts`, `webhookAlerts` or any function. Default: the log. */
  alerts?: AlertChannel;
  /** From `tableAlertClaims`: one instance speaks for the fleet. Default: each for itself. */
  claims?: AlertClaims;
  /** The time between reminders. Default one hour. */
  remindAfterMs?: number;
  /** How long an incident must have been over before it is closed. Default five minutes. */
  quietMs?: number;
  /** Default: pino on standard output. */
  logger?: LoggerOption;
  /** Default: real time. */
  clock?: Clock;
}

export const QUIET_MS = 300_000;

export const alertRules: Rules<AlertOptions> = {
  alerts: is.rule('a function, such as slackAlerts({ url })', is.function.accepts),
  claims: is.withMethods('claims from tableAlertClaims()', 'raise', 'resolve'),
  remindAfterMs: is.number(1),
  quietMs: is.number(0),
  logger: is.logger,
  clock: is.clock,
};
