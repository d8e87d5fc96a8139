import {
  readSetting,
  settingNames,
  TRANSPORT_TYPES,
  withTransport,
  type Service,
  type Settings,
  type TransportConnection,
  type TransportOptions,
} from '@holdfast/connections';
import { Option, type Command } from 'commander';

import { CommandError } from './exit';
import { loadSettings } from './settings';
import { noteTarget } from './target';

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

export const addBusFlags = (command: Command): Command =>
  command.addOption(serviceBusOption()).addOption(transportOption()).addOption(proxyOption());

export const storageOption = (): Option =>
  new Option(
    '--storage <value>',
    'the storage account: a connection string or the name of a setting (default: HOLDFAST_STORAGE, then AzureWebJobsStorage)',
  );

export const settingsOption = (): Option =>
  new Option(
    '--settings <file>',
    'settings that override the environment (default: the environment, then ./local.settings.json)',
  );

export const isConnectionString = (value?: string): value is string =>
  value?.includes('=') ?? false;

class NoConnectionError extends CommandError {}

function noConnection(what: string, option: string, variable: string, file?: string): CommandError {
  return new NoConnectionError(
    file === undefined
      ? `There is no ${what} connection in the environment or in ./local.settings.json. Pass ${option}, or set ${variable}.`
      : `There is no ${what} connection in ${file}. Pass ${option}, which may also name an environment variable.`,
  );
}

/** The first of these connections that is set. With --settings, the environment is ignored: it may point at another stage. */
function firstSet(names: string[], service: Service, file?: string): string | undefined {
  const inFile = loadSettings(file);
  const settings: Settings = file === undefined ? process.env : inFile;
  return names.find((name) =>
    settingNames(name, service).some((setting) => readSetting(setting, settings)),
  );
}

function serviceBusNames(settings: Record<string, string>): string[] {
  const names = Object.entries(settings).flatMap(([name, value]) => {
    if (/\bEndpoint\s*=\s*sb:/i.test(value)) return [name];
    return /^(.+)(?:__|:)fullyQualifiedNamespace$/i.exec(name)?.[1] ?? [];
  });
  return [...new Set(names)];
}

export function serviceBusAddress({ connection, settings }: ConnectionFlags): string {
  if (isConnectionString(connection)) return connection;
  const inFile = serviceBusNames(loadSettings(settings));
  const name =
    connection ?? firstSet(['HOLDFAST_SERVICE_BUS', 'ServiceBus'], 'serviceBus', settings);
  if (name !== undefined) return name;
  if (inFile.length > 1) {
    throw new NoConnectionError(
      `The settings hold several Service Bus connections: ${inFile.join(', ')}. Name one with --connection.`,
    );
  }
  if (inFile[0]) return inFile[0];
  throw noConnection('Service Bus', '--connection', 'HOLDFAST_SERVICE_BUS', settings);
}

/** The `connection` option for Service Bus that the flags, the environment or the settings file give. */
export function serviceBusConnection(flags: ConnectionFlags): string | TransportConnection {
  return withTransport(noteTarget(serviceBusAddress(flags), 'serviceBus'), {
    transportType:
      flags.transportType ??
      (readSetting('HOLDFAST_TRANSPORT_TYPE') as TransportOptions['transportType']),
    webProxy: flags.webProxy ?? readSetting('HOLDFAST_WEB_PROXY'),
  });
}

/** The `connection` option for the storage account that the flags, the environment or the settings file give. */
export function storageConnection(
  { storage, settings }: ConnectionFlags,
  service: 'table' | 'queue' = 'table',
): string {
  if (isConnectionString(storage)) return noteTarget(storage, service);
  const found = firstSet(['HOLDFAST_STORAGE', 'AzureWebJobsStorage'], service, settings);
  const name = storage ?? found;
  if (name !== undefined) return noteTarget(name, service);
  throw noConnection('storage', '--storage', 'HOLDFAST_STORAGE', settings);
}

/** For an optional connection: `undefined` if it is not set. An invalid one still fails when used. */
export function ifConfigured<Connection>(find: () => Connection): Connection | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof NoConnectionError) return undefined;
    throw error;
  }
}
