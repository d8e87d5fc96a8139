import { pathIn } from '../access';
import type { Link } from '../amqp/link';
import { entityNotFound, refusalOf } from '../errors';
import type { Client } from './client';
import { manage } from './management';
import { serveReceiver } from './receiver';
import { serveRequests, type Reply, type Request } from './requests';
import { serveSender } from './sender';

const MANAGEMENT = /\/\$management$/;

function putToken({ properties, body }: Request, { claims, namespace }: Client): Reply {
  const address = pathIn(String(properties.get('name')?.value));
  claims.put(String(body?.value), address);
  namespace.get(address.replace(MANAGEMENT, ''));
  return { status: 202 };
}

function route(link: Link, client: Client): void {
  const { address } = link;
  if (address === '$cbs') return serveRequests(link, (request) => putToken(request, client));

  const path = address.replace(MANAGEMENT, '');
  if (path !== address) return serveRequests(link, (request) => manage(request, path, client));

  const isReceiver = link.request.role;
  client.claims.demand(isReceiver ? 'Listen' : 'Send', address);
  const place = client.namespace.get(path);
  const onDeleted = (): void => link.detach(entityNotFound(path));
  place.entity.watchers.add(onDeleted);
  link.onEnd.push(() => place.entity.watchers.delete(onDeleted));
  if (isReceiver) serveReceiver(link, place, client);
  else serveSender(link, client.namespace.intake(path), client);
}

/** Connects a new link to what its address names, or refuses it. */
export function attach(link: Link, client: Client): void {
  const refusal = refusalOf(() => route(link, client));
  if (refusal) link.detach(refusal);
}
