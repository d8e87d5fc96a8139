import type { Alert, AlertCause } from '@holdfast/core';

/** What one check found. */
export interface HealthCheckResult {
  check: 'error-rate' | 'outage' | 'worker' | 'dead-letter-depth' | 'circuit';
  /** The queue, `topic/subscriptions/name` or circuit. */
  subject: string;
  /** `unknown` when the figure could not be read. */
  status: 'healthy' | 'unhealthy' | 'unknown';
  /** The finding, in one line. */
  summary: string;
  /** Whose figures these are. */
  scope: Alert['scope'];
  /** Failed attempts, or dead letters. */
  count?: number;
  /** The most frequent first. */
  causes: AlertCause[];
  /** For the error rate: the failed attempts by the error's type, the most frequent first. */
  errorTypes?: AlertCause[];
  /** The `holdfast` command to run next. */
  nextCommand: string;
}

/** What all the checks found. */
export interface HealthReport {
  /** Whether every check is `healthy`. */
  healthy: boolean;
  checks: HealthCheckResult[];
}
