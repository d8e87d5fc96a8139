import {
  ConnectionError,
  readSetting,
  resolveConnection,
  TRANSPORT_TYPES,
  withTransport,
  type TransportConnection,
  type TransportOptions,
} from '@holdfast/connections';
import { Option } from 'commander';

import { CommandError } from './exit';
import { loadSettings } from './settings';

/** The values of the options below. */
export interface ConnectionFlags extends TransportOptions {
  connection?: string;
  storage?: string;
  settings?: string;
}

export const serviceBusOption = (): Option =>
  new Option(
    '--connection <value>',
    'Service Bus: a connection string or the name of a setting (default: HOLDFAST_SERVICE_BUS, then ServiceBus)',
  );

export const transportOption = (): Option =>
  new Option(
    '--transport-type <type>',
    'how to reach Service Bus (default: HOLDFAST_TRANSPORT_TYPE, then amqpTcp)',
  ).choices(TRANSPORT_TYPES);

export const proxyOption = (): Option =>
  new Option(
    '--web-proxy <url>',
    'reach Service Bus by WebSockets through this proxy (default: HOLDFAST_WEB_PROXY)',
  );

export const storageOption = (): Option =>
  new Option(
    '--storage <value>',
    'the storage account: a connection string or the name of a setting (default: HOLDFAST_STORAGE, then AzureWebJobsStorage)',
  );

export const settingsOption = (): Option =>
  new Option('--settings <file>', 'where to find settings (default: ./local.settings.json)');

const isConnectionString = (value?: string): value is string => value?.includes('=') ?? false;

const placesOf = (settings = './local.settings.json'): string =>
  `in the environment or in ${settings}`;

function isSet(name: string, service: 'serviceBus' | 'table'): boolean {
  if (readSetting(name) !== undefined) return true;
  try {
    return Boolean(resolveConnection(name, service));
  } catch (error) {
    if (error instanceof ConnectionError) return false;
    throw error;
  }
}

function serviceBusNames(settings: Record<string, string>): string[] {
  const names = Object.entries(settings).flatMap(([name, value]) => {
    if (/\bEndpoint\s*=\s*sb:/i.test(value)) return [name];
    return /^(.+)(?:__|:)fullyQualifiedNamespace$/i.exec(name)?.[1] ?? [];
  });
  return [...new Set(names)];
}

function serviceBusAddress({ connection, settings }: ConnectionFlags): string {
  if (isConnectionString(connection)) return connection;
  const inFile = serviceBusNames(loadSettings(settings));
  const name =
    connection ?? ['HOLDFAST_SERVICE_BUS', 'ServiceBus'].find((one) => isSet(one, 'serviceBus'));
  if (name !== undefined) return name;
  if (inFile[0] && inFile.length === 1) return inFile[0];
  throw new CommandError(
    inFile.length > 1
      ? `The settings hold several Service Bus connections: ${inFile.join(', ')}. Name one with --connection.`
      : `There is no Service Bus connection ${placesOf(settings)}. Pass --connection, or set HOLDFAST_SERVICE_BUS.`,
  );
}

/** The `connection` option for Service Bus that the flags, the environment or the settings file give. */
export function serviceBusConnection(flags: ConnectionFlags): string | TransportConnection {
  return withTransport(serviceBusAddress(flags), {
    transportType:
      flags.transportType ??
      (readSetting('HOLDFAST_TRANSPORT_TYPE') as TransportOptions['transportType']),
    webProxy: flags.webProxy ?? readSetting('HOLDFAST_WEB_PROXY'),
  });
}

/** The `connection` option for the storage account that the flags, the environment or the settings file give. */
export function storageConnection({ storage, settings }: ConnectionFlags): string {
  if (isConnectionString(storage)) return storage;
  loadSettings(settings);
  const name =
    storage ?? ['HOLDFAST_STORAGE', 'AzureWebJobsStorage'].find((one) => isSet(one, 'table'));
  if (name !== undefined) return name;
  throw new CommandError(
    `There is no storage connection ${placesOf(settings)}. Pass --storage, or set HOLDFAST_STORAGE.`,
  );
}
