import type { EventEmitter } from 'node:events';

import type { ServiceBusClient } from '@azure/service-bus';
import { HoldfastError, neverAborted, onAbort } from '@holdfast/core';

import { contextOf, requireShape, type Shape } from './shapes';

/*
 * The Service Bus SDK forgets some calls when their connection or link goes. A close that is under way then
 * never ends, and the SDK waits for it before it reconnects, so the whole client stops without a
 * word. A send waits out its timeout. A token request, a settlement, a renewal and a wait for a
 * session each last another minute. This file ends them all, which takes parts of the client that
 * its types do not show.
 */

/** A call whose connection or link dropped. It is shaped as the SDK's own errors are. */
class DisconnectedError extends HoldfastError {
  override name = 'DisconnectedError';
  readonly code = 'ServiceCommunicationProblem';

  constructor(readonly retryable = true) {
    super('The connection or link dropped before the broker answered.');
  }
}

type Call<Result> = (...args: unknown[]) => Promise<Result>;

interface Closable {
  close: Call<void>;
}

interface Link extends Closable, EventEmitter {
  name: string;
  deliveryDispositionMap: Unconfirmed;
  isOpen(): boolean;
  /** Whether a sender has credit. */
  sendable?(): boolean;
}

const LINK_FACTORIES = ['createReceiver', 'createSender', 'createAwaitableSender'] as const;

const SESSION: Shape = Object.fromEntries(
  ['close', ...LINK_FACTORIES].map((name) => [name, 'function']),
);

type Session = Closable & Record<(typeof LINK_FACTORIES)[number], Call<Link>>;

/** A link for token requests, or for management: renewals, peeks and settlements by lock token. */
interface RequestLink {
  _responsesMap: Map<string, { cleanupBeforeResolveOrReject(): void; reject(error: Error): void }>;
}

const OPEN_CBS_SESSION: Shape = { '_cbsSenderReceiverLink._responsesMap.values': 'function' };

/** Sends or settlements that the broker has yet to confirm. */
type Unconfirmed = Map<number, { timer: NodeJS.Timeout; reject(error: Error): void }>;

interface Receiver {
  _deliveryDispositionMap: Unconfirmed;
}

interface Context {
  connection: Closable & {
    _connection: EventEmitter & {
      socket?: object;
      is_closed(): boolean;
      abort_socket(socket: object): void;
    };
    isOpen(): boolean;
    open(options?: { abortSignal?: AbortSignal }): Promise<unknown>;
    createSession: Call<Session>;
  };
  cbsSession: {
    isOpen(): boolean;
    negotiateClaim: Call<unknown>;
    _cbsSenderReceiverLink?: RequestLink;
  };
  managementClients: Record<string, { link?: RequestLink; _wasClosedPermanently: boolean }>;
  senders: Record<string, { link?: Link }>;
  messageReceivers: Record<string, Receiver>;
  messageSessions: Record<string, Receiver>;
  refreshConnection(): void;
}

/** `call`, followed by `then` on its result. */
function followedBy<Result>(call: Call<Result>, then: (result: Result) => void): Call<Result> {
  return async (...args) => {
    const result = await call(...args);
    then(result);
    return result;
  };
}

function failRequests(link: RequestLink | undefined): void {
  for (const request of link?._responsesMap.values() ?? []) {
    request.cleanupBeforeResolveOrReject();
    request.reject(new DisconnectedError());
  }
}

function failUnconfirmed(calls: Unconfirmed | undefined, retryable: boolean): void {
  for (const { timer, reject } of calls?.values() ?? []) {
    clearTimeout(timer);
    reject(new DisconnectedError(retryable));
  }
  calls?.clear();
}

function failSettlements(receiver: Receiver | undefined): void {
  // The SDK would try again on the dead link.
  failUnconfirmed(receiver?._deliveryDispositionMap, false);
}

function failPendingCalls(context: Context): void {
  const { cbsSession, managementClients, senders, messageReceivers, messageSessions } = context;
  failRequests(cbsSession._cbsSenderReceiverLink);
  for (const { link } of Object.values(managementClients)) failRequests(link);
  for (const { link } of Object.values(senders))
    failUnconfirmed(link?.deliveryDispositionMap, true);
  Object.values({ ...messageReceivers, ...messageSessions }).forEach(failSettlements);
}

/**
 * The SDK aborts the opening of the whole connection if the one call that began it is aborted. The
 * next call then gives it a second socket, and all wait a minute. So only a close may end it.
 * An opening that is given up also keeps its socket, and with it the process, unless we hang up.
 */
function shareOpening(connection: Context['connection']): void {
  const open = connection.open.bind(connection);
  const close = connection.close.bind(connection);
  let opening: Promise<unknown> | undefined;

  function hangUp(): void {
    const { socket } = connection._connection;
    if (socket) connection._connection.abort_socket(socket);
  }

  async function openOrHangUp(): Promise<unknown> {
    try {
      return await open();
    } catch (error) {
      hangUp();
      throw error;
    }
  }

  connection.open = ({ abortSignal = neverAborted() } = {}) =>
    new Promise((resolve, reject) => {
      // SDK 7.9.5 has signals of its own, without `throwIfAborted`.
      if (abortSignal.aborted) throw abortSignal.reason;
      const watching = onAbort(abortSignal, () => reject(abortSignal.reason));
      opening ??= openOrHangUp().finally(() => (opening = undefined));
      void opening.then(resolve, reject).then(() => watching.dispose());
    });
  connection.close = (...args) => {
    if (opening) hangUp();
    return close(...args);
  };
}

const closed = new WeakSet<Context>();

function watchConnection(context: Context): void {
  const { connection, cbsSession } = context;
  const events = connection._connection;
  const closing = new Set<() => void>();
  let hasDropped = false;

  // Calls that were queued behind another would be written to the dead connection.
  function whileOpen<Result>(call: Call<Result>): Call<Result> {
    return async (...args) => {
      if (!connection.isOpen()) throw new DisconnectedError();
      // A drop that names no error rejects with `undefined`, which the SDK would not retry.
      return call(...args).catch((error: unknown) =>
        Promise.reject(error ?? new DisconnectedError()),
      );
    };
  }

  function endCloseOnDrop(closable: Closable): void {
    const close = closable.close.bind(closable);
    closable.close = (...args) =>
      new Promise((resolve, reject) => {
        closing.add(resolve);
        void close(...args)
          .then(resolve, reject)
          .then(() => closing.delete(resolve));
      });
  }

  function watchLink(link: Link): void {
    endCloseOnDrop(link);
    // The SDK waits a second for credit, and then goes on even if the link has ended meanwhile.
    const sendable = link.sendable?.bind(link);
    if (sendable) link.sendable = () => link.isOpen() && sendable();
    // The broker detaches a link that is idle, or whose session's lock lapses, and answers no more on it.
    link.prependListener('receiver_close', () =>
      failSettlements(context.messageSessions[link.name] ?? context.messageReceivers[link.name]),
    );
    link.prependListener('sender_close', () => failUnconfirmed(link.deliveryDispositionMap, true));
  }

  function watchSession(session: Session): void {
    requireShape('session', session, SESSION, context);
    endCloseOnDrop(session);
    for (const create of LINK_FACTORIES)
      session[create] = followedBy(whileOpen(session[create].bind(session)), watchLink);
    session.createAwaitableSender = followedBy(session.createAwaitableSender, (link) =>
      requireShape('sender', link, { 'deliveryDispositionMap.values': 'function' }, context),
    );
  }

  // Every link that is opening or closing listens here, and a session worker can have thousands.
  events.setMaxListeners(0);
  events.prependListener('disconnected', () => {
    hasDropped = true;
    for (const resolve of closing) resolve();
    if (context.connection === connection) failPendingCalls(context);
  });
  const announceDrop = (error: Error = new DisconnectedError()): void =>
    void events.emit('disconnected', { connection: events, error });
  // rhea announces the broker's close late or never, and the SDK would meanwhile give it a second socket.
  events.on('connection_close', ({ error }: { error?: Error }) => {
    if (!events.is_closed()) announceDrop(error);
  });
  const negotiateClaim = cbsSession.negotiateClaim.bind(cbsSession);
  cbsSession.negotiateClaim = whileOpen(async (...args) => {
    if (cbsSession.isOpen()) requireShape('cbsSession', cbsSession, OPEN_CBS_SESSION, context);
    return negotiateClaim(...args);
  });
  connection.createSession = followedBy(
    whileOpen(connection.createSession.bind(connection)),
    watchSession,
  );
  shareOpening(connection);
  // The SDK repeats a call that the client's close cut short, and a call that waited its turn reopens
  // the connection that has dropped. Nobody would close either.
  const open = connection.open.bind(connection);
  connection.open = (...args) =>
    closed.has(context) || hasDropped
      ? Promise.reject(new DisconnectedError(!closed.has(context)))
      : open(...args);
  // Only a disconnection ends a wait for a session, and a clean close announces none.
  connection.close = followedBy(connection.close.bind(connection), () => announceDrop());
  endCloseOnDrop(connection);
}

/** Makes the client's pending calls end with their connection, now and after each reconnection. */
export function endCallsOnDrop(client: ServiceBusClient): void {
  const context = contextOf(client) as Context;
  watchConnection(context);
  const close = client.close.bind(client);
  client.close = () => {
    closed.add(context);
    // The SDK marks every link but these, whose token renewal, if under way, it would retry for ever.
    for (const management of Object.values(context.managementClients))
      management._wasClosedPermanently = true;
    return close();
  };
  const refresh = context.refreshConnection.bind(context);
  context.refreshConnection = () => {
    refresh();
    watchConnection(context);
  };
}
