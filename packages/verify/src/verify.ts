import { addressOf, type Service } from '@holdfast/connections';
import {
  checkOptions,
  didYouMean,
  neverAborted,
  OptionError,
  safeText,
  systemClock,
} from '@holdfast/core';

import { alone } from './checks/alone';
import type { Check } from './checks/check';
import { COPY_CHECKS } from './checks/copies';
import { DEAD_LETTER_CHECKS, SUBSCRIPTION_CHECKS } from './checks/dead-letters';
import { LOCK_CHECKS } from './checks/locks';
import { roundTrip } from './checks/round-trip';
import { SESSION_CHECKS } from './checks/sessions';
import { STORAGE_CHECKS } from './checks/storage';
import { HOST_CHECKS } from './host/checks';
import { verifyRules, type VerifyOptions } from './options';
import { resultOfError, type CheckResult, type Verification } from './result';
import { Run } from './scratch/run';
import { Scratch } from './scratch/scratch';

const SERVICE_CHECKS = [
  alone,
  ...COPY_CHECKS,
  ...LOCK_CHECKS,
  ...DEAD_LETTER_CHECKS,
  ...STORAGE_CHECKS,
  roundTrip,
  ...SESSION_CHECKS,
  ...SUBSCRIPTION_CHECKS,
];

const LONGEST_DETAIL = 400;

function checksFor({ host, only, storage, batchQueue, topicName }: VerifyOptions): Check[] {
  if (host && storage === undefined)
    throw new OptionError(
      "verify: host needs storage, the app's storage account, through which the app reports.",
    );
  if (host ? topicName !== undefined : batchQueue !== undefined)
    throw new OptionError('verify: batchQueue goes only with host, and topicName only without it.');

  const checks = host ? HOST_CHECKS : SERVICE_CHECKS;
  const names = checks.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names) || ` The checks are: ${names.join(', ')}.`;
    throw new OptionError(`verify: there is no check "${safeText(unknown, 100)}".${hint}`);
  }
  const chosen = checks.filter(({ name }) => only?.includes(name) ?? true);
  // `alone` protects a consumer from every check that sends to Service Bus.
  const usesBus = chosen.some((check) => !STORAGE_CHECKS.includes(check));
  return checks.filter((check) => chosen.includes(check) || (check === alone && usesBus));
}

/** Makes a text fit for a public bug report: the services' errors name the namespace or the account. */
function redactorFor({
  connection,
  storage,
  queueConnection,
}: VerifyOptions): (text: string) => string {
  const connections: [string | object | undefined, Service][] = [
    [connection, 'serviceBus'],
    [storage, 'table'],
    [queueConnection, 'queue'],
  ];
  const names = connections.flatMap(([one, service]) => {
    const address = one === undefined ? undefined : addressOf(one, service);
    // Service Bus also names a namespace by the first label of its host.
    return address ? [address.host, address.name, ...(/^[a-z][^.]*/.exec(address.host) ?? [])] : [];
  });
  const escaped = names.map((name) => name.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`\\b(?:${escaped.join('|') || '(?!)'})\\b`, 'gi');
  return (text) => safeText(text.replace(pattern, '***'), LONGEST_DETAIL);
}

async function attempt(
  check: Check,
  scratch: Scratch,
): Promise<Pick<CheckResult, 'result' | 'reason' | 'detail'>> {
  const { signal } = scratch.run;
  try {
    signal.throwIfAborted();
    return { result: 'passed', detail: (await check.run(scratch)) ?? undefined };
  } catch (error) {
    return signal.aborted ? { result: 'not-tried', reason: 'interrupted' } : resultOfError(error);
  }
}

/**
 * Tries each thing that holdfast assumes of the services, on entities that must be empty, and removes
 * what it sent and created. It rejects only if it cannot begin, and has then sent nothing.
 */
export async function verify(options: VerifyOptions): Promise<Verification> {
  checkOptions('verify', options, verifyRules);
  const checks = checksFor(options);
  const redact = redactorFor(options);
  const { host, timeoutMs = host ? 60_000 : 20_000, signal = neverAborted(), onProgress } = options;
  const run = new Run(timeoutMs, signal);
  const scratch = new Scratch(options, run);
  const finished: CheckResult[] = [];
  let leftBehind: string[];
  try {
    await scratch.open().catch((error: unknown) => signal.aborted || Promise.reject(error));
    for (const check of checks) {
      const { name, assumption } = check;
      onProgress?.({ check: name, finished: [...finished] });
      const startedAt = systemClock.monotonic();
      const { detail, ...result } = await attempt(check, scratch);
      run.hasFailure ||= result.result === 'failed';
      const durationMs = Math.round(systemClock.monotonic() - startedAt);
      finished.push({
        check: name,
        assumption,
        ...result,
        ...(detail && { detail: redact(detail) }),
        durationMs,
      });
    }
  } finally {
    leftBehind = await run.removeAll();
    await scratch.close();
  }
  return { checks: finished, queue: scratch.facts, leftBehind: leftBehind.map(redact) };
}
