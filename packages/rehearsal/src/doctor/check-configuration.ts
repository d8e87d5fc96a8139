import { isConnection, type Endpoint, type TransportConnection } from '@holdfast/connections';
import { HostJson } from '@holdfast/functions';
import { checkOptions, is } from '@holdfast/core';
import { recoverySettings, type RetryOptions } from '@holdfast/recovery';
import { sourceOf, sourceRules, type SourceOptions } from '@holdfast/service-bus';

import type { CheckName, Finding } from './finding';
import { functionTimeout, host } from './checks/host';
import { inspect, type Address } from './inspect';
import { lock } from './checks/locks';
import { deliveryLimit, expiry, lifetime } from './checks/messages';
import { partitions, scaling } from './checks/scale';
import type { Check, Setup } from './setup';
import { entity, retryQueue, rights, sessions, tier } from './checks/topology';

/** The options of `checkConfiguration`. Options shared with workers and triggers have the same meaning here. */
export interface ConfigurationOptions extends SourceOptions {
  /** A connection string, the name of an app setting, or an endpoint with its credential. */
  connection: string | Endpoint | TransportConnection;
  retry?: RetryOptions;
  sessions?: boolean;
  cardinality?: 'one' | 'many';
  /** The longest that the handler takes, to compare with locks and the function's timeout. */
  handlerMs?: number;
  /** The parsed host.json of a Functions app. */
  hostJson?: object;
  /** The Functions app never scales to zero, and so can do without Manage rights. */
  alwaysOn?: boolean;
}

/** Every check is in one of the three lists. */
export interface ConfigurationReport {
  /** Errors first. */
  findings: Finding[];
  passed: CheckName[];
  unchecked: { check: CheckName; reason: string }[];
}

const CHECKS: Record<CheckName, Check> = {
  rights,
  scaling,
  entity,
  'retry-queue': retryQueue,
  tier,
  sessions,
  partitions,
  'delivery-limit': deliveryLimit,
  lifetime,
  expiry,
  lock,
  'function-timeout': functionTimeout,
  host,
};

function reportOn(setup: Setup): ConfigurationReport {
  const report: ConfigurationReport = { findings: [], passed: [], unchecked: [] };
  for (const check of Object.keys(CHECKS) as CheckName[]) {
    const result = CHECKS[check](setup);
    if (typeof result === 'string') report.unchecked.push({ check, reason: result });
    else if (result.length === 0) report.passed.push(check);
    else report.findings.push(...result.map((finding) => ({ check, ...finding })));
  }
  report.findings.sort((a, b) => a.severity.localeCompare(b.severity));
  return report;
}

function addressOf(path: string): Address {
  const [first = path, subscription] = path.split('/Subscriptions/');
  return subscription ? { topic: first, name: subscription } : { name: first };
}

/** Finds problems in an entity's settings and in host.json. It sends no message and changes nothing. */
export async function checkConfiguration(
  options: ConfigurationOptions,
): Promise<ConfigurationReport> {
  const owner = 'checkConfiguration';
  checkOptions(owner, options, {
    connection: is.required(isConnection.serviceBus),
    ...sourceRules,
    retry: is.object,
    sessions: is.boolean,
    cardinality: is.oneOf('one', 'many'),
    handlerMs: is.number(0),
    hostJson: is.object,
    alwaysOn: is.boolean,
  });
  const { connection, sessions = false, cardinality, handlerMs, hostJson, alwaysOn } = options;
  const [sourcePath = '', retryPath] = sourceOf(owner, options).entities;
  const policy = recoverySettings(owner, options.retry);
  const host = hostJson && new HostJson(hostJson);

  const inspection = await inspect(connection, {
    source: addressOf(sourcePath),
    retryQueue: retryPath === undefined ? undefined : { name: retryPath },
    sendsCopies: !sessions,
  });
  return reportOn({ ...inspection, policy, sessions, cardinality, handlerMs, host, alwaysOn });
}
