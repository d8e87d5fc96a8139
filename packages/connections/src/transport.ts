import { unescape } from 'node:querystring';

import { checkOptions, is } from '@holdfast/core';

import { ConnectionError, TRANSPORT_TYPES, type TransportConnection } from './connection';

/** An HTTP proxy. Its password stays inside a function, where no log or error can print it. */
export interface WebProxy {
  origin: string;
  headers(): Record<string, string>;
}

/** How a Service Bus client reaches its namespace. */
export interface Transport {
  webSockets: boolean;
  proxy?: WebProxy;
}

// `new URL` would put the whole text, password and all, into its error.
function proxyAt(address: string): WebProxy {
  const text = address.includes('://') ? address : `http://${address}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A path is what remains of a password with an unescaped slash, whose start would be taken for the port.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== '/') {
    throw new ConnectionError(
      'webProxy must be a URL such as http://user:password@proxy:8080, with special characters in the password percent-encoded.',
    );
  }
  const credentials = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  const headers =
    url.username || url.password ? { 'Proxy-Authorization': `Basic ${credentials}` } : undefined;
  return { origin: url.origin, headers: () => ({ ...headers }) };
}

export function transportOf(connection: TransportConnection): Transport {
  checkOptions('connection', connection, {
    to: is.rule('anything', () => true),
    transportType: is.oneOf(...TRANSPORT_TYPES),
    webProxy: is.rule('a string', (value) => typeof value === 'string'),
  });
  const { transportType, webProxy } = connection;
  if (!webProxy) return { webSockets: transportType === 'amqpWebSockets' };
  if (transportType === 'amqpTcp')
    throw new ConnectionError(
      'A webProxy carries only WebSockets. Set transportType to amqpWebSockets.',
    );
  return { webSockets: true, proxy: proxyAt(webProxy.trim()) };
}
