import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import { checkOptions, is, OptionError, type AlertClaims, type Rules } from '@holdfast/core';
import { sourceRules, type SourceOptions } from '@holdfast/service-bus';

import { alertRules, type AlertOptions } from '../incidents/options';
import type { DeadLetterDepthOptions } from './dead-letter-depth';
import type { ErrorRateOptions } from './error-rate';
import type { CountableArchive } from './readers';

/** What to check. Without a queue or subscription: the error rate of each one in this process. */
export interface HealthOptions extends SourceOptions, Omit<AlertOptions, 'claims'> {
  /** In place of a Service Bus source: a Storage Queue, whose poison queue is counted. */
  storageQueue?: string;
  /** To count the dead-letter queue. */
  connection?: ServiceBusConnection | QueueConnection;
  /** Its unresolved records count as dead letters. */
  archive?: CountableArchive;
  /** `false` turns the check off. */
  errorRate?: ErrorRateOptions | false;
  /** `false` turns the check off. */
  deadLetters?: DeadLetterDepthOptions | false;
  /** Whether failures that a handler takes for an outage are an incident. Default `true`. */
  outages?: boolean;
  /** Whether a circuit that opens is an incident. Default `true`. */
  circuits?: boolean;
  /** From `tableAlertClaims`: one instance speaks for the fleet. Default: each for itself. */
  alertClaims?: AlertClaims;
}

const { claims: alertClaims, ...otherAlertRules } = alertRules;
const settingsOrOff = is.either(
  is.object,
  is.rule('false', (value) => value === false),
);

export const healthRules: Rules<HealthOptions> = {
  ...sourceRules,
  storageQueue: is.text,
  connection: is.either(
    isConnection.serviceBus,
    is.rule('a QueueServiceClient', isConnection.queue.accepts),
  ),
  archive: is.withMethods('an archive from tableArchive()', 'countUnresolved'),
  errorRate: settingsOrOff,
  deadLetters: settingsOrOff,
  outages: is.boolean,
  circuits: is.boolean,
  alertClaims,
  ...otherAlertRules,
};

/** Checks the thresholds, which `healthRules` cannot see. */
export function checkThresholds(owner: string, options: HealthOptions): void {
  const { connection, archive, errorRate, deadLetters } = options;
  checkOptions<ErrorRateOptions>(`${owner}, errorRate`, errorRate || {}, {
    threshold: is.rule(
      'a share from 0 to below 1, such as 0.1 for 10%',
      (value) => is.number(0, 1).accepts(value) && value !== 1,
    ),
    windowMs: is.number(1),
    minAttempts: is.integer(1),
  });
  checkOptions<DeadLetterDepthOptions>(`${owner}, deadLetters`, deadLetters || {}, {
    threshold: is.integer(0),
  });
  if (deadLetters && !connection && !archive)
    throw new OptionError(`${owner}: deadLetters needs a connection or an archive to count.`);
}
