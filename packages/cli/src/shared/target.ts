import { addressOf, ConnectionError, type Service } from '@holdfast/connections';
import { printable } from '@holdfast/core';

import { tell } from './output';

const used = { namespace: new Set<string>(), account: new Set<string>() };

/** Notes a connection that this command uses, so that its questions and its result can name it. */
export function noteTarget<Connection extends string | object>(
  connection: Connection,
  service: Service,
): Connection {
  try {
    const address = addressOf(connection, service);
    if (address) used[service === 'serviceBus' ? 'namespace' : 'account'].add(address.name);
  } catch (error) {
    // It is reported when the connection is used, which it may never be.
    if (!(error instanceof ConnectionError)) throw error;
  }
  return connection;
}

/** `namespace shop.servicebus.windows.net, account shopstore`, as far as this command uses them. */
function targetText(): string {
  const parts = Object.entries(used).flatMap(([kind, names]) =>
    [...names].map((name) => `${kind} ${name}`),
  );
  return printable(parts.join(', '));
}

export function tellTarget(): void {
  const target = targetText();
  if (target) tell(`On ${target}.`);
}
