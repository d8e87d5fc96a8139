import type { Service } from './connection';
import { endpointOf } from './connection-string';
import { resolveConnection } from './resolve';

/** Where a connection leads. It holds no secret. */
export interface Address {
  /** A namespace's host, or a storage account's name. */
  name: string;
  /** In lower case, without a port. */
  host: string;
  /** An emulator, such as Azurite or the local broker. */
  isDevelopment: boolean;
}

const LOOPBACK = /^((.+\.)?localhost|127(\.\d{1,3}){3}|0\.0\.0\.0|\[::1\])$/;
const DEVELOPMENT_ACCOUNT = 'devstoreaccount1';

function accountAt({ hostname, pathname }: URL): string {
  const [, inHost] = /^([^.]+)\.(?:.+\.)?(?:table|queue|dfs|blob)\./.exec(hostname) ?? [];
  return inHost ?? (pathname.split('/')[1] || hostname);
}

/** Connects to nothing. A client of the user's own may not say where it leads. */
export function addressOf(connection: string | object, service: Service): Address | undefined {
  const resolved = resolveConnection(connection, service);
  let endpoint: string | undefined;
  if (resolved.type === 'string') endpoint = endpointOf(resolved.text, service);
  else if (resolved.type === 'endpoint') endpoint = resolved.endpoint;
  else {
    const client = resolved.client as { fullyQualifiedNamespace?: string; url?: string };
    endpoint = client.fullyQualifiedNamespace ?? client.url;
  }
  const text = `sb://${endpoint?.replace(/^\w+:\/\//, '').toLowerCase()}`;
  if (!endpoint || !URL.canParse(text)) return undefined;

  const url = new URL(text);
  const name = service === 'serviceBus' ? url.host : accountAt(url);
  const isEmulator =
    name.startsWith(DEVELOPMENT_ACCOUNT) ||
    (resolved.type === 'string' && resolved.text.includes('UseDevelopmentEmulator=true'));
  return { name, host: url.hostname, isDevelopment: isEmulator || LOOPBACK.test(url.hostname) };
}
