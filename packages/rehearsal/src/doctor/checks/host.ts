// Whether the Functions host gives the handler what it needs.

import { handlerShareOf } from '@holdfast/functions';

import { inWords } from '../durations';
import type { CheckFinding } from '../finding';
import { NO_HOST, type Check } from '../setup';

const subject = 'host.json';

// The adapter's reserve for settling, and as much again for a handler that is slower than usual.
const AMPLE_MARGIN_MS = 30_000;
const FIRST_BUNDLE_THAT_SETTLES = 4;

export const functionTimeout: Check = ({ host, handlerMs = 0 }) => {
  if (!host) return NO_HOST;
  const { functionTimeoutMs: timeoutMs } = host;
  const isSet = host.text('functionTimeout') !== undefined;
  const neededMs = handlerMs + AMPLE_MARGIN_MS;
  if (timeoutMs >= neededMs) return [];

  const limit = isSet
    ? `functionTimeout is ${inWords(timeoutMs)}`
    : `functionTimeout is not set, so it may be as short as ${inWords(timeoutMs)}`;
  const work = handlerMs > 0 ? `a handler that takes ${inWords(handlerMs)}` : 'the handler';
  return [
    {
      severity: isSet && handlerShareOf(timeoutMs) <= handlerMs ? 'error' : 'warning',
      subject,
      problem: `${limit}: too little to run ${work} and then reschedule its message. A handler that is cut short spends an attempt.`,
      fix: `Set functionTimeout to more than ${inWords(neededMs)}.`,
    },
  ];
};

export const host: Check = ({ host, sessions }) => {
  if (!host) return NO_HOST;
  const findings: CheckFinding[] = [];
  const bundleVersions = host.text('extensionBundle.version') ?? '';
  // A range such as [3.*, 5.0.0) gets the newest version below its upper end.
  const [, lowest, above] = /^\D*(\d+)[^,]*(?:,\s*(\d+))?/.exec(bundleVersions) ?? [];
  const newest = Math.max(Number(lowest), Number(above ?? 0) - 1);
  if (newest < FIRST_BUNDLE_THAT_SETTLES) {
    findings.push({
      severity: 'error',
      subject,
      problem: `Extension bundle ${newest} cannot hand over whole messages or dead-letter them.`,
      fix: 'Set extensionBundle.version to "[4.*, 5.0.0)".',
    });
  }
  if (sessions && host.sessionOrderFix) {
    findings.push({
      severity: 'error',
      subject,
      problem:
        "A session's later messages could overtake one that is waiting to retry, so the app refuses to start.",
      fix: host.sessionOrderFix,
    });
  } else if (host.prefetchCount > 0) {
    findings.push({
      severity: 'warning',
      subject,
      problem: `prefetchCount is ${host.prefetchCount}. Prefetched messages wait with locks that nobody renews, so a slow dependency uses up their deliveries.`,
      fix: 'Set extensions.serviceBus.prefetchCount to 0.',
    });
  }
  return findings;
};
