import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

import { Access, requireSameOrigin } from './access';
import { Refusal } from './failure';
import { jsonIn } from './input';
import type { PageFile } from './page-files';
import { Reply, SAFETY_HEADERS } from './reply';

/** What an endpoint is given beside its input. */
export interface Call<Result = unknown> {
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
  /** Shows the result so far, to a caller that streams. */
  partial(result: Result): void;
}

/** Each endpoint validates its own input. */
type Endpoint = (input: never, call: Call<never>) => unknown;

/** The endpoints, each at `/api/<name>`. */
export interface Api {
  /** By GET. */
  reads: Record<string, Endpoint>;
  /** By POST, as their input must stay out of addresses. They change no message and no circuit. */
  privateReads: Record<string, Endpoint>;
  /** By POST. */
  actions: Record<string, Endpoint>;
}

export interface ServerOptions {
  api: Api;
  files: Map<string, PageFile>;
  port: number;
  readOnly: boolean;
  /** How long a request may take to arrive. Default 10,000. */
  receiveWithinMs?: number;
}

export interface ConsoleServer {
  /** The page's address, with the token. */
  url: string;
  /** An address that works once, and holds no lasting secret. */
  oneTimeUrl(): string;
  close(): Promise<void>;
}

export const MAX_CALLS_AT_ONCE = 32;
const MAX_CONNECTIONS = 128;
const RECEIVE_WITHIN_MS = 10_000;

const own = (endpoints: Api['reads'], name: string): Endpoint | undefined =>
  Object.hasOwn(endpoints, name) ? endpoints[name] : undefined;

function endpointFor(method = '', name: string, { api, readOnly }: ServerOptions): Endpoint {
  const action = method === 'POST' ? own(api.actions, name) : undefined;
  if (action && readOnly)
    throw new Refusal('read-only', 'This console was started with --read-only.');
  const reads = { GET: api.reads, POST: api.privateReads }[method] ?? {};
  const endpoint = action ?? own(reads, name);
  if (!endpoint) throw new Refusal('not-found', 'The console has nothing at this address.');
  return endpoint;
}

/** Serves the page and its API on 127.0.0.1. Every safety rule is applied here, for all endpoints. */
export async function startServer(options: ServerOptions): Promise<ConsoleServer> {
  const access = new Access();
  let calls = 0;

  async function answer(
    request: IncomingMessage,
    response: ServerResponse,
    reply: Reply,
  ): Promise<void> {
    requireSameOrigin(request, origin);
    const { method } = request;
    const { pathname, searchParams } = new URL(request.url ?? '/', origin);
    const file = method === 'GET' && options.files.get(pathname);
    if (file) return void response.writeHead(200, { 'Content-Type': file.type }).end(file.content);
    if (method === 'POST' && pathname === '/api/token')
      return reply.result({ token: access.redeemTicket(request) });

    access.requireToken(request);
    const endpoint = endpointFor(method, /^\/api\/(.*)/.exec(pathname)?.[1] ?? '', options);
    if (calls >= MAX_CALLS_AT_ONCE) throw new Refusal('busy', 'Too many requests are running.');
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    calls++;
    try {
      const input = method === 'GET' ? Object.fromEntries(searchParams) : await jsonIn(request);
      const call: Call = { signal: gone.signal, partial: (result) => reply.partial(result) };
      reply.result(await endpoint(input as never, call));
    } finally {
      calls--;
    }
  }

  const { receiveWithinMs = RECEIVE_WITHIN_MS } = options;
  const limits = { requestTimeout: receiveWithinMs, connectionsCheckingInterval: 1_000 };
  const server = createServer(limits, (request, response) => {
    const reply = new Reply(response.setHeaders(SAFETY_HEADERS));
    answer(request, response, reply).catch((error: unknown) => reply.failure(error));
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  const { address, port } = server.address() as AddressInfo;
  const { origin } = new URL(`http://${address}:${port}`);

  return {
    url: `${origin}/#token=${access.token}`,
    oneTimeUrl: () => `${origin}/#ticket=${access.issueTicket()}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
