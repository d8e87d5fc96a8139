import { describeError, log, type Alert, type LogLevel } from '@holdfast/core';
import { timeout } from '@holdfast/policies';

import type { AlertOptions } from './options';

// Longer than our own channels take to give up. It is for a user's function that never returns.
const CHANNEL_TIMEOUT_MS = 120_000;

const LINES: Record<Alert['status'], [LogLevel, string]> = {
  firing: ['error', 'Alert'],
  reminder: ['warn', 'Alert still firing'],
  resolved: ['info', 'Alert resolved'],
};

/** Sends an alert, and says whether that succeeded. A failure is logged. */
export async function sendAlert(
  alert: Alert,
  { alerts, logger, clock }: AlertOptions,
): Promise<boolean> {
  if (!alerts) {
    const [level, line] = LINES[alert.status];
    log(logger, level, { alert }, `${line}: ${alert.title}`);
    return true;
  }
  try {
    await timeout({ ms: CHANNEL_TIMEOUT_MS, clock }).execute(() => alerts(alert));
    return true;
  } catch (error) {
    const fields = { alert, error: describeError(error) };
    log(logger, 'error', fields, `Alert could not be sent: ${alert.title}`);
    return false;
  }
}
