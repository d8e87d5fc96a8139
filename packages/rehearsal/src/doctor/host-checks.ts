// Whether the Functions host gives the handler what it needs.

import { inWords } from './durations';
import type { Remark } from './finding';
import { CONSUMPTION_TIMEOUT_MS } from './host-settings';
import type { Check } from './setup';

const subject = 'host.json';
const NO_HOST = 'there is no host.json';

// Of the function's time, this much may go on sending the copy after a handler has failed.
const RESERVE_MS = 30_000;
const FIRST_BUNDLE_THAT_SETTLES = 4;

export const functionTimeout: Check = ({ host, handlerMs = 0 }) => {
  if (!host) return NO_HOST;
  const { functionTimeoutMs: given } = host;
  const timeoutMs = given ?? CONSUMPTION_TIMEOUT_MS;
  const neededMs = handlerMs + RESERVE_MS;
  if (timeoutMs >= neededMs) return [];

  const limit =
    given === undefined
      ? `functionTimeout is not set, which on the Consumption plan means ${inWords(timeoutMs)}`
      : `functionTimeout is ${inWords(timeoutMs)}`;
  const work = handlerMs > 0 ? `a handler that takes ${inWords(handlerMs)}` : 'the handler';
  return [
    {
      severity: given !== undefined && given <= handlerMs ? 'error' : 'warning',
      subject,
      problem: `${limit}: too little to run ${work} and then reschedule its message. A handler that is cut short spends an attempt.`,
      fix: `Set functionTimeout to more than ${inWords(neededMs)}.`,
    },
  ];
};

export const host: Check = ({ host }) => {
  if (!host) return NO_HOST;
  const remarks: Remark[] = [];
  const { bundleVersions = '', prefetchCount } = host;
  // A range such as [3.*, 5.0.0) gets the newest version below its upper end.
  const [, lowest, above] = /^\D*(\d+)[^,]*(?:,\s*(\d+))?/.exec(bundleVersions) ?? [];
  const newest = Math.max(Number(lowest), Number(above ?? 0) - 1);
  if (newest < FIRST_BUNDLE_THAT_SETTLES) {
    remarks.push({
      severity: 'error',
      subject,
      problem: `Extension bundle ${newest} cannot hand over whole messages or dead-letter them.`,
      fix: 'Set extensionBundle.version to "[4.*, 5.0.0)".',
    });
  }
  if (prefetchCount > 0) {
    remarks.push({
      severity: 'warning',
      subject,
      problem: `prefetchCount is ${prefetchCount}. Prefetched messages wait with locks that nobody renews, so a slow dependency uses up their deliveries.`,
      fix: 'Set extensions.serviceBus.prefetchCount to 0.',
    });
  }
  return remarks;
};
