import { existsSync } from 'node:fs';

import { readSetting } from '@holdfast/connections';
import { readJsonFile } from '@holdfast/functions';
import { is } from '@holdfast/core';

import { CommandError } from './exit';

const DEFAULT_FILE = 'local.settings.json';

const membersOf = (value: unknown): [string, unknown][] =>
  is.object.accepts(value) ? Object.entries(value as object) : [];

/** In any letter case, as .NET reads it. */
const member = (object: unknown, name: string): unknown =>
  membersOf(object).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];

function section(file: object, name: string, prefix = ''): [string, string][] {
  return membersOf(member(file, name)).flatMap(([key, given]) => {
    const value = member(given, 'ConnectionString') ?? given;
    return typeof value === 'object' ? [] : [[`${prefix}${key}`, String(value)]];
  });
}

/** The settings in a local.settings.json, with those of `ConnectionStrings` under that prefix. */
export function readSettingsFile(path: string): Record<string, string> {
  const file = readJsonFile(path, {});
  if (String(member(file, 'IsEncrypted')).toLowerCase() === 'true')
    throw new CommandError(`${path} is encrypted. Run "func settings decrypt" first.`);
  return Object.fromEntries([
    ...section(file, 'Values'),
    ...section(file, 'ConnectionStrings', 'ConnectionStrings:'),
  ]);
}

const SPELLINGS = /^(?:connectionstrings__|customconnstr_)?(?:azurewebjobs)?/;
const ENDPOINT = /__(?:fullyqualifiednamespace|accountname|(?:table|queue)?serviceuri)$/;

/** A key shared by all the settings that define the same connection. */
const connectionOf = (name: string): string =>
  name.replaceAll(':', '__').toLowerCase().replace(SPELLINGS, '').replace(ENDPOINT, '');

/**
 * Adds a settings file to the environment, and returns the file's own settings. A file that the user
 * names wins over the environment. The default one need not exist, and yields to it as under `func start`.
 */
export function loadSettings(path?: string): Record<string, string> {
  if (path === undefined && !existsSync(DEFAULT_FILE)) return {};
  const settings = readSettingsFile(path ?? DEFAULT_FILE);
  if (path !== undefined) {
    const named = new Set(Object.keys(settings).map(connectionOf));
    for (const name of Object.keys(process.env))
      if (named.has(connectionOf(name))) delete process.env[name];
  }
  for (const [name, value] of Object.entries(settings)) {
    if (readSetting(name) === undefined) process.env[name] = value;
  }
  return settings;
}
