export type { Alert, AlertCause, AlertChannel, AlertClaims } from '@holdfast/core';
export {
  healthChecks,
  instrument,
  slackAlerts,
  startHealthChecks,
  teamsAlerts,
  webhookAlerts,
  type ChannelOptions,
  type DeadLetterDepthOptions,
  type ErrorRateOptions,
  type HealthCheckResult,
  type HealthChecks,
  type HealthOptions,
  type HealthReport,
  type StartHealthChecksOptions,
  type WebhookOptions,
} from './index';
