import { createServer, type IncomingMessage, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

import { describeError } from '@holdfast/core';

import { demand, rightsOf } from '../access';
import { BrokerError } from '../errors';
import { KIB } from '../options';
import type { BrokerState } from '../state';
import type { Namespace } from '../store/namespace';
import { EMPTY_FEED, errorDocument } from './atom';
import { describeEntity, describeNamespace, readDescription } from './descriptions';
import { entitiesListedAt, pageOf } from './listing';

type Answer = [status: number, xml: string];

const MAX_REQUEST_BYTES = 64 * KIB;
const SUBSCRIPTION_PATH = /^(.+)\/subscriptions\/([^/]+)$/i;
const UNKNOWN_LISTING_PATH = /^\$Resources\/|\/subscriptions\/[^/]+\/rules\/?$/i;

function get(namespace: Namespace, path: string, host: string): Answer {
  if (path === '$namespaceinfo') return [200, describeNamespace(namespace, host)];
  // Azure has a 404 only for a subscription. The SDK turns the empty feed into its not-found error.
  if (!namespace.has(path) && !SUBSCRIPTION_PATH.test(path)) return [200, EMPTY_FEED];
  return [200, describeEntity(namespace.get(path).entity, host)];
}

async function create(namespace: Namespace, path: string, request: IncomingMessage): Promise<void> {
  if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES))
    throw new BrokerError('ArgumentError', `A description has at most ${MAX_REQUEST_BYTES} bytes.`);
  const { kind, options } = readDescription(await text(request));
  if (kind === 'queue') return namespace.create({ queues: { [path]: options } });
  if (kind === 'topic') return namespace.create({ topics: { [path]: options } });
  const [, topic = path, name = ''] = SUBSCRIPTION_PATH.exec(path) ?? [];
  namespace.subscribe(topic, name, options);
}

async function answer(request: IncomingMessage, namespace: Namespace): Promise<Answer> {
  const { method, url = '', headers } = request;
  const { authorization = '', host = '' } = headers;
  const path = url.slice(1).split('?', 1)[0]!;
  demand('Manage', rightsOf(authorization, path), path);

  const listed = method === 'GET' && entitiesListedAt(namespace, path);
  if (listed) return [200, pageOf(listed, new URL(url, `http://${host}`))];
  if (method === 'GET' && !UNKNOWN_LISTING_PATH.test(path)) return get(namespace, path, host);
  if (method === 'PUT' && !headers['if-match']) {
    await create(namespace, path, request);
    return [201, describeEntity(namespace.get(path).entity, host)];
  }
  if (method === 'DELETE') {
    namespace.delete(path);
    return [200, ''];
  }
  throw new BrokerError(
    'NotImplemented',
    'The local broker can list, get, create and delete entities.',
  );
}

function failure(error: unknown): Answer {
  const status = error instanceof BrokerError ? error.status : 400;
  return [status, errorDocument(status, describeError(error).message)];
}

/** What `ServiceBusAdministrationClient` talks to. It listens nowhere: it is handed its sockets. */
export function adminServer({ namespace, faults }: BrokerState): Server {
  return createServer((request, response) => {
    void answer(request, namespace)
      .catch(failure)
      .then(async ([status, xml]) => {
        await delay(faults.latencyMs, undefined, { ref: false });
        response.writeHead(status, { 'content-type': 'application/atom+xml' }).end(xml);
      });
  });
}
