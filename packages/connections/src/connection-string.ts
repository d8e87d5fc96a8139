import { ConnectionError, type Service } from './connection';

export interface ConnectionString {
  /** In the one spelling that every SDK reads. */
  text: string;
  /** Whether it names a plain-HTTP storage endpoint, as Azurite's does. */
  usesHttp: boolean;
}

type Parts = Map<string, string>;

// Not EntityPath: it would tie the shared client to one entity, and the options name that anyway.
const KEYS = [
  'Endpoint',
  'SharedAccessKeyName',
  'SharedAccessKey',
  'SharedAccessSignature',
  'UseDevelopmentEmulator',
  'UseDevelopmentStorage',
  'DevelopmentStorageProxyUri',
  'DefaultEndpointsProtocol',
  'AccountName',
  'AccountKey',
  'EndpointSuffix',
  'TableEndpoint',
  'QueueEndpoint',
];
const CASELESS_VALUES = [
  'UseDevelopmentEmulator',
  'UseDevelopmentStorage',
  'DefaultEndpointsProtocol',
];

// What comes along when a string is copied from JSON, a .env file, a script or a chat.
const KEY = String.raw`\b(?:${KEYS.join('|')})\s*=`;
const FIRST_KEY = new RegExp(String.raw`${KEY}(?![^\w;]*${KEY})`, 'i');
const TRAILING_MARKS = /(?<![\p{QMark}`,;\s])[\p{QMark}`,;\s]+$/u;
const INVISIBLE = /\p{Cf}/gu;
const REFERENCE = /@Microsoft\.(KeyVault|AppConfiguration)\s*\(/i;

function split(text: string): Parts {
  const given: Parts = new Map();
  const visible = text.replace(INVISIBLE, '');
  const bare = visible.slice(Math.max(visible.search(FIRST_KEY), 0)).replace(TRAILING_MARKS, '');
  for (const part of bare.split(';')) {
    const [key = '', ...value] = part.split('=');
    given.set(key.trim().toLowerCase(), value.join('=').trim());
  }
  const parts: Parts = new Map();
  for (const key of KEYS) {
    const value = given.get(key.toLowerCase());
    if (value) parts.set(key, CASELESS_VALUES.includes(key) ? value.toLowerCase() : value);
  }
  return parts;
}

function serviceBusProblem(parts: Parts): string | undefined {
  if (parts.has('AccountName') || parts.has('UseDevelopmentStorage'))
    return 'is for a storage account, not for Service Bus';
  if (!/^\w+:\/\/[^\s/]/.test(parts.get('Endpoint') ?? ''))
    return 'has no Endpoint=sb://<namespace>';
  if (parts.has('SharedAccessSignature')) return undefined;
  const missing = ['SharedAccessKeyName', 'SharedAccessKey'].find((key) => !parts.has(key));
  return missing && `has no ${missing}`;
}

function storageProblem(parts: Parts, endpointKey: string): string | undefined {
  if (parts.get('UseDevelopmentStorage') === 'true') return undefined;
  if (parts.has('SharedAccessKeyName')) return 'is for Service Bus, not for a storage account';
  if (parts.has('SharedAccessSignature'))
    return parts.has(endpointKey) ? undefined : `has no ${endpointKey}`;
  const missing = ['AccountName', 'AccountKey'].find((key) => !parts.has(key));
  return missing && `has no ${missing}`;
}

const endpointKeyOf = (service: Service): string =>
  service === 'table' ? 'TableEndpoint' : 'QueueEndpoint';

/** The host and path that a connection string leads to. */
export function endpointOf(text: string, service: Service): string | undefined {
  const parts = split(text);
  if (service === 'serviceBus') return parts.get('Endpoint');
  if (parts.get('UseDevelopmentStorage') === 'true') return '127.0.0.1/devstoreaccount1';
  const ofAccount = `${parts.get('AccountName')}.${service}.${parts.get('EndpointSuffix')}`;
  return parts.get(endpointKeyOf(service)) ?? ofAccount;
}

/** Reads a connection string as people paste it: keys in any case, its setting's name before it, any quotes around it. */
export function parseConnectionString(
  text: string,
  service: Service,
  subject: string,
): ConnectionString {
  const store = REFERENCE.exec(text)?.[1];
  if (store) {
    throw new ConnectionError(
      `${subject} is ${/vault/i.test(store) ? 'a Key Vault' : 'an App Configuration'} reference, which only Azure resolves, and only if the app's identity may read it. Give the connection string itself, or use an identity.`,
    );
  }
  const parts = split(text);
  const endpointKey = endpointKeyOf(service);
  const problem =
    service === 'serviceBus' ? serviceBusProblem(parts) : storageProblem(parts, endpointKey);
  if (problem) throw new ConnectionError(`${subject} ${problem}.`);

  // .NET assumes these two, and the JavaScript SDKs insist on them.
  if (parts.has('AccountKey')) {
    parts.set('DefaultEndpointsProtocol', parts.get('DefaultEndpointsProtocol') ?? 'https');
    parts.set('EndpointSuffix', parts.get('EndpointSuffix') ?? 'core.windows.net');
  }
  return {
    text: [...parts].map(([key, value]) => `${key}=${value}`).join(';'),
    usesHttp: /^http(:|$)/i.test(
      parts.get(endpointKey) ?? parts.get('DefaultEndpointsProtocol') ?? '',
    ),
  };
}
