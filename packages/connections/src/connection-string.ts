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

function split(text: string): Parts {
  const given: Parts = new Map();
  // `set` on Windows and some .env readers leave the quotes on.
  const unquoted = text.trim().replace(/^(["'])(.*)\1$/s, '$2');
  for (const part of unquoted.split(';')) {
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

/** Reads a connection string as people paste it: keys in any case, stray spaces, quotes or semicolons. */
export function parseConnectionString(
  text: string,
  service: Service,
  subject: string,
): ConnectionString {
  const parts = split(text);
  const endpointKey = service === 'table' ? 'TableEndpoint' : 'QueueEndpoint';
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
