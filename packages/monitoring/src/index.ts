export { holdfastCommand } from './commands';
export { CauseCounter, foldCause } from './incidents/causes';
export type { Finding } from './incidents/incident';
export { alertRules } from './incidents/options';
export { incidentReporter, type IncidentReporter } from './incidents/reporter';
export type { ChannelOptions } from './channels/post';
export { slackAlerts } from './channels/slack';
export { teamsAlerts } from './channels/teams';
export { webhookAlerts, type WebhookOptions } from './channels/webhook';
export type { HealthCheckResult, HealthReport } from './health/check';
export type { DeadLetterDepthOptions } from './health/dead-letter-depth';
export type { ErrorRateOptions } from './health/error-rate';
export {
  healthChecks,
  startHealthChecks,
  type HealthChecks,
  type StartHealthChecksOptions,
} from './health/health-checks';
export { healthRules, type HealthOptions } from './health/options';
export { instrument } from './otel/instrument';
export { parseSource } from './source';
