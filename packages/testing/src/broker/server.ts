import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';

import { HoldfastError } from '@holdfast/core';

import { Claims, tokenExpired } from './access';
import { adminServer } from './admin/server';
import { Connection } from './amqp/connection';
import { acceptWebSockets } from './amqp/web-socket';
import { attach } from './links/attach';
import type { BrokerState } from './state';

export interface Server {
  readonly port: number;
  readonly connections: ReadonlySet<Connection>;
  dropConnections(): void;
  close(): Promise<void>;
}

// The "A" of "AMQP". No HTTP method that the administration client uses begins with it.
const AMQP_FIRST_BYTE = 0x41;
const HANG_UP_MS = 1_000;

function serveAmqp(socket: Duplex, state: BrokerState, open: Set<Connection>): void {
  const claims: Claims = new Claims(() => {
    for (const link of connection.entityLinks())
      if (claims.rightsAt(link.address).length === 0) link.detach(tokenExpired());
  });
  state.stats.connectionsOpened++;
  state.stats.connectionsOpen++;
  const connection = new Connection(socket, state.faults, (link) =>
    attach(link, { ...state, claims }),
  );
  open.add(connection);
  socket.once('close', () => {
    claims.close();
    open.delete(connection);
    state.stats.connectionsOpen--;
  });
}

/** Serves AMQP, bare or over WebSockets, and the administration API on one loopback port, as the SDK expects. */
export async function listen(port: number, state: BrokerState): Promise<Server> {
  const sockets = new Set<Socket>();
  const connections = new Set<Connection>();
  const admin = adminServer(state);
  acceptWebSockets(admin, (stream) => serveAmqp(stream, state, connections));
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    socket.on('error', () => socket.destroy());
    socket.once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === AMQP_FIRST_BYTE) serveAmqp(socket, state, connections);
      else admin.emit('connection', socket);
      socket.resume();
    });
  });

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw new HoldfastError(
      `The local broker cannot listen on port ${port}. Leave the port out to take a free one.`,
      { cause },
    );
  }

  const dropConnections = (): void => sockets.forEach((socket) => socket.destroy());
  return {
    port: (server.address() as AddressInfo).port,
    connections,
    dropConnections,
    // An SDK client that is closed before it has seen its socket end waits a minute for an answer.
    // So each client first gets a moment to hang up as well.
    async close() {
      const closed = [...sockets].map((socket) => new Promise((end) => socket.once('close', end)));
      const timer = setTimeout(dropConnections, HANG_UP_MS);
      sockets.forEach((socket) => socket.end());
      await Promise.all([new Promise((end) => server.close(end)), ...closed]);
      clearTimeout(timer);
    },
  };
}
