import { safeText } from '@holdfast/core';

import {
  ConnectionError,
  hasTransport,
  isEndpoint,
  type Service,
  type TokenCredential,
} from './connection';
import { parseConnectionString, type ConnectionString } from './connection-string';
import { credentialFor, readIdentity } from './identity';
import { expandSettings, readSetting, type Settings } from './settings';
import { transportOf, type Transport } from './transport';

export type ResolvedConnection = (
  | ({ type: 'string' } & ConnectionString)
  | { type: 'endpoint'; endpoint: string; credential(): TokenCredential }
  | { type: 'client'; client: object }
) & { transport?: Transport };

const ENDPOINT_SUFFIX: Record<Service, string> = {
  serviceBus: 'fullyQualifiedNamespace',
  table: 'tableServiceUri',
  queue: 'queueServiceUri',
};

function endpointIn(
  read: (suffix: string) => string | undefined,
  service: Service,
): string | undefined {
  const endpoint = read(ENDPOINT_SUFFIX[service]);
  if (service === 'serviceBus') return endpoint;
  const account = read('accountName');
  const ofAccount = account && `https://${account}.${service}.core.windows.net`;
  const named = endpoint ?? read('serviceUri');
  // The host that listens on a queue prefers the account's name.
  return service === 'queue' ? (ofAccount ?? named) : (named ?? ofAccount);
}

/**
 * The settings that a name may mean, in the order in which the Functions host tries them. Only its
 * Storage Queue trigger puts the prefixed name first. App Service gives a custom connection string
 * the prefix CUSTOMCONNSTR_, which .NET reads as ConnectionStrings:.
 */
function settingsFor(name: string, service: Service): string[] {
  const prefixed = `AzureWebJobs${name}`;
  const names = service === 'queue' ? [prefixed, name] : [name, prefixed];
  return names.flatMap((one) => [`ConnectionStrings:${one}`, `CUSTOMCONNSTR_${one}`, one]);
}

/** Every setting that can say where the connection of this name leads. */
export function settingNames(name: string, service: Service): string[] {
  const suffixes = [ENDPOINT_SUFFIX[service]];
  if (service !== 'serviceBus') suffixes.push('accountName', 'serviceUri');
  return settingsFor(name, service).flatMap((setting) => [
    setting,
    ...suffixes.map((suffix) => `${setting}__${suffix}`),
  ]);
}

function fromSettings(name: string, service: Service, settings?: Settings): ResolvedConnection {
  for (const setting of settingsFor(name, service)) {
    const value = readSetting(setting, settings);
    if (value) {
      return {
        type: 'string',
        ...parseConnectionString(
          value,
          service,
          `The connection string in the app setting "${setting}"`,
        ),
      };
    }
    const read = (suffix: string): string | undefined =>
      readSetting(`${setting}__${suffix}`, settings);
    const endpoint = endpointIn(read, service);
    if (endpoint)
      return { type: 'endpoint', endpoint, credential: () => credentialFor(readIdentity(read)) };
  }
  const shown = safeText(name, 100);
  throw new ConnectionError(
    `The app setting "${shown}" is not set. Set it to a connection string, or set "${shown}__${ENDPOINT_SUFFIX[service]}" to use an identity.`,
  );
}

/** Works out what a `connection` option means, loading no SDK and calling nothing. */
export function resolveConnection(
  connection: string | object,
  service: Service,
  settings?: Settings,
): ResolvedConnection {
  if (hasTransport(connection))
    return {
      ...resolveConnection(connection.to, service, settings),
      transport: transportOf(connection),
    };
  if (isEndpoint(connection)) {
    return {
      type: 'endpoint',
      endpoint: connection.endpoint.trim(),
      credential: () => connection.credential,
    };
  }
  if (typeof connection === 'object') return { type: 'client', client: connection };
  if (connection.includes('=')) {
    return {
      type: 'string',
      ...parseConnectionString(connection, service, 'The connection string'),
    };
  }
  return fromSettings(expandSettings(connection.trim(), settings), service, settings);
}
