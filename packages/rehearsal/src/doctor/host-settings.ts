import { readSetting } from '@holdfast/connections';
import { optionError } from '@holdfast/core';

import { timeSpanMs } from './durations';

/** What host.json says that bears on messages. */
export interface HostSettings {
  /** Missing when it is left to the plan. */
  functionTimeoutMs?: number;
  lockRenewalMs: number;
  prefetchCount: number;
  bundleVersions?: string;
}

/** The shortest of the plans' defaults. */
export const CONSUMPTION_TIMEOUT_MS = 300_000;
const DEFAULT_LOCK_RENEWAL_MS = 300_000;

// The host flattens the file to keys such as `a:b`, reads them in any letter case, and lets app settings win.
function flatten(value: unknown, key: string, levelsLeft: number): [string, string][] {
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [[key, String(value)]];
  if (levelsLeft === 0) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    flatten(inner, `${key}:${name}`, levelsLeft - 1),
  );
}

export function hostSettings(hostJson: object): HostSettings {
  const prefix = 'AzureFunctionsJobHost';
  const inFile = Object.fromEntries(flatten(hostJson, prefix, 3));
  const read = (key: string): string | undefined =>
    readSetting(`${prefix}:${key}`) ?? readSetting(`${prefix}:${key}`, inFile);

  function parsed(
    key: string,
    must: string,
    parse: (text: string) => number | undefined,
  ): number | undefined {
    const text = read(key);
    if (text === undefined) return undefined;
    const value = parse(text);
    if (value === undefined) throw optionError('host.json', key.replaceAll(':', '.'), must, text);
    return value;
  }
  const timeSpan = (key: string): number | undefined =>
    parsed(key, 'a time such as "00:05:00"', timeSpanMs);
  const count = (key: string): number | undefined =>
    parsed(key, 'a whole number', (text) => (/^\d+$/.test(text) ? Number(text) : undefined));

  return {
    functionTimeoutMs: timeSpan('functionTimeout'),
    lockRenewalMs:
      timeSpan('extensions:serviceBus:maxAutoLockRenewalDuration') ?? DEFAULT_LOCK_RENEWAL_MS,
    prefetchCount: count('extensions:serviceBus:prefetchCount') ?? 0,
    bundleVersions: read('extensionBundle:version'),
  };
}
