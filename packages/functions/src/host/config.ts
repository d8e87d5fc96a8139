import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import { readSetting } from '@holdfast/connections';
import { OptionError, optionError } from '@holdfast/core';
import type { MessageEncoding } from '@holdfast/storage-queue';

// The host allows comments and trailing commas. jsonc-parser cannot be used: esbuild bundles break it.
const COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const TRAILING_COMMA = /("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g;

const TIME_SPAN = /^(?:(\d+)\.)?(\d{1,2}):(\d{1,2})(?::(\d{1,2}(?:\.\d+)?))?$/;

function readHostJson(): unknown {
  const file = path.resolve(readSetting('AzureWebJobsScriptRoot') ?? '', 'host.json');
  if (!existsSync(file)) return {};
  const text = readFileSync(file, 'utf8').replace(COMMENT, '$1').replace(TRAILING_COMMA, '$1');
  try {
    return JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new OptionError(`${file} is not JSON: ${(error as Error).message}`);
  }
}

function child(parent: unknown, name: string): unknown {
  const entries = Object.entries(parent ?? {});
  return entries.findLast(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** The app's host.json, under the `AzureFunctionsJobHost__` app settings that override it. */
export class HostConfig {
  private readonly json = readHostJson();

  /** `key` is a dotted path, in any letter case. */
  text(key: string): string | undefined {
    const names = key.split('.');
    const override = readSetting(['AzureFunctionsJobHost', ...names].join('__'));
    const value = override ?? names.reduce(child, this.json);
    return value == null || value === '' ? undefined : String(value).trim();
  }

  count(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (/^[1-9]\d*$/.test(text)) return Number(text);
    throw optionError('host.json', key, 'a whole number of at least 1', text);
  }

  /** Reads a .NET time span. A negative one means no limit, and a bare number means days. */
  durationMs(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (text.startsWith('-')) return Infinity;
    const parts = TIME_SPAN.exec(/^\d+$/.test(text) ? `${text}.0:0` : text);
    if (!parts) throw optionError('host.json', key, 'a time span such as "00:05:00"', text);
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts
      .slice(1)
      .map((part) => Number(part ?? 0));
    return Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1_000);
  }

  /** The plan sets the default. Where the plan is not known, the shortest is the safe guess. */
  get functionTimeoutMs(): number {
    const plan = readSetting('WEBSITE_SKU')?.toLowerCase() ?? 'dynamic';
    return this.durationMs('functionTimeout') ?? (plan === 'dynamic' ? 5 : 30) * 60_000;
  }

  /** How long the host renews the lock of a single Service Bus message. */
  get lockRenewalMs(): number {
    return this.durationMs('extensions.serviceBus.maxAutoLockRenewalDuration') ?? 300_000;
  }

  get maxDequeueCount(): number {
    return this.count('extensions.queues.maxDequeueCount') ?? 5;
  }

  get queueEncoding(): MessageEncoding {
    const given = this.text('extensions.queues.messageEncoding');
    return given?.toLowerCase() === 'none' ? 'none' : 'base64';
  }
}
