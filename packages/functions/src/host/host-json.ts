import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import {
  readSetting,
  TRANSPORT_TYPES,
  withTransport,
  type Settings,
  type TransportConnection,
} from '@holdfast/connections';
import { is, OptionError, optionError } from '@holdfast/core';

const PREFIX = 'AzureFunctionsJobHost';
const DEEPEST_KEY = 4;
const TIME_SPAN = /^(?:(\d+)(?:\.|:(?=\d+:\d+:)))?(\d+):(\d+)(?::(\d+(?:\.\d+)?))?$/;

// Enough for sending a copy and settling, the loading of an SDK included.
const RESERVE_MS = 15_000;

/** A handler's share of a time limit that the host sets. The rest is kept for settling its message. */
export const handlerShareOf = (limitMs: number): number =>
  limitMs - Math.min(RESERVE_MS, limitMs / 3);

/** Reads a JSON object as leniently as the host does. An error names the line, but never quotes it. */
export function readJsonFile(file: string, ifEmpty?: object): Record<string, unknown> {
  const { decode } = require('whatwg-encoding') as typeof import('whatwg-encoding');
  const json5 = require('json5') as typeof import('json5');
  let value: unknown;
  try {
    const text = decode(readFileSync(file), 'UTF-8').trimEnd();
    value = text === '' ? ifEmpty : json5.parse(text);
  } catch (error) {
    const { lineNumber, message } = error as Error & { lineNumber?: number };
    throw new OptionError(
      lineNumber
        ? `${file} is not valid JSON: see line ${lineNumber}.`
        : `Cannot read ${file}: ${message}.`,
    );
  }
  if (value === undefined) throw new OptionError(`${file} is empty. It must hold a JSON object.`);
  if (!is.object.accepts(value)) throw new OptionError(`${file} must hold a JSON object.`);
  return value as Record<string, unknown>;
}

function flatten(value: unknown, key: string, levelsLeft: number): [string, string][] {
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [[key, String(value)]];
  if (levelsLeft === 0) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    flatten(inner, `${key}__${name}`, levelsLeft - 1),
  );
}

/** A host.json as the app settings that would say the same. */
export const hostJsonAsSettings = (json: object): Record<string, string> =>
  Object.fromEntries(flatten(json, PREFIX, DEEPEST_KEY));

/** A Functions app's host.json, under the app settings that override it. Keys are dotted paths. */
export class HostJson {
  private readonly inFile: Settings;

  constructor(json: object) {
    this.inFile = hostJsonAsSettings(json);
  }

  /** That of the app which this process runs. */
  static ofThisApp(): HostJson {
    const file = path.resolve(readSetting('AzureWebJobsScriptRoot') ?? '', 'host.json');
    return new HostJson(existsSync(file) ? readJsonFile(file, {}) : {});
  }

  text(key: string): string | undefined {
    const setting = `${PREFIX}__${key.replaceAll('.', '__')}`;
    return readSetting(setting) ?? readSetting(setting, this.inFile);
  }

  count(key: string, least = 1): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw optionError('host.json', key, `a whole number of at least ${least}`, text);
  }

  /** Reads a .NET time span. A negative one means no limit, and a bare number means days. */
  durationMs(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (text.startsWith('-')) return Infinity;
    const parts = TIME_SPAN.exec(/^\d+$/.test(text) ? `${text}.0:0` : text)?.slice(1);
    if (!parts) throw optionError('host.json', key, 'a time such as "00:05:00"', text);
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) => Number(part ?? 0));
    return Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1_000);
  }

  /** The plan sets the default. Where the plan is not known, the shortest is the safe guess. */
  get functionTimeoutMs(): number {
    const plan = readSetting('WEBSITE_SKU')?.toLowerCase() ?? 'dynamic';
    return this.durationMs('functionTimeout') ?? (plan === 'dynamic' ? 5 : 30) * 60_000;
  }

  /** How long the host renews a Service Bus lock. It still honours the keys of older extensions. */
  lockRenewalMs(cardinality: 'one' | 'many' = 'one'): number {
    if (cardinality === 'many') return 0;
    return (
      this.durationMs('extensions.serviceBus.maxAutoLockRenewalDuration') ??
      this.durationMs('extensions.serviceBus.messageHandlerOptions.maxAutoRenewDuration') ??
      this.durationMs('extensions.serviceBus.sessionHandlerOptions.maxAutoRenewDuration') ??
      300_000
    );
  }

  /** A Service Bus connection that takes the host's way to the namespace, which may be the only one open. */
  overHostTransport<Connection>(connection: Connection): Connection | TransportConnection {
    const key = 'extensions.serviceBus.transportType';
    const given = this.text(key);
    const transportType = TRANSPORT_TYPES.find(
      (type) => type.toLowerCase() === given?.toLowerCase(),
    );
    if (given && !transportType)
      throw optionError('host.json', key, TRANSPORT_TYPES.join(' or '), given);
    return withTransport(connection, {
      transportType,
      webProxy: this.text('extensions.serviceBus.webProxy'),
    });
  }

  get prefetchCount(): number {
    return this.count('extensions.serviceBus.prefetchCount', 0) ?? 0;
  }

  /** What to change, if the host would let a session's later messages overtake one that is waiting for a retry. */
  get sessionOrderFix(): string | undefined {
    if (this.prefetchCount > 0) return 'Set extensions.serviceBus.prefetchCount to 0.';
    const callsKey = 'extensions.serviceBus.maxConcurrentCallsPerSession';
    return (this.count(callsKey) ?? 1) > 1 ? `Set ${callsKey} to 1.` : undefined;
  }

  /** Whether the host may spread one function's invocations over several processes. */
  get hasSeveralProcesses(): boolean {
    const isDynamic = /^(true|1)$/i.test(
      readSetting('FUNCTIONS_WORKER_DYNAMIC_CONCURRENCY_ENABLED') ?? '',
    );
    return isDynamic || Number(readSetting('FUNCTIONS_WORKER_PROCESS_COUNT')) > 1;
  }

  get maxDequeueCount(): number {
    return this.count('extensions.queues.maxDequeueCount') ?? 5;
  }

  get queueEncoding(): 'base64' | 'none' {
    const given = this.text('extensions.queues.messageEncoding');
    return given?.toLowerCase() === 'none' ? 'none' : 'base64';
  }
}
