import { Server, Socket } from 'node:net';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';

import type { Patches } from './patches';

/** The handle's count is quicker to read than the socket's, which adds up its buffers. */
type CountedSocket = Socket & { _handle?: { bytesWritten: number } | null };

interface Connection {
  client?: CountedSocket;
  server?: CountedSocket;
}

const bytesRead = (socket?: Socket): number => socket?.bytesRead ?? 0;
const bytesWritten = (socket?: CountedSocket): number =>
  socket?._handle?.bytesWritten ?? socket?.bytesWritten ?? 0;

/** Whether a socket has yet to be accepted, or to read what its peer wrote, perhaps before closing. */
const isBehind = (socket?: Socket, peer?: Socket): boolean =>
  !socket || (!socket.destroyed && bytesRead(socket) < bytesWritten(peer));

/** Watches for real work that virtual time must wait for. */
export class Activity {
  /** Grows whenever something happens. */
  private events = 0;
  private awaited = 0;
  private readonly connections = new Map<string, Connection>();

  constructor(patches: Patches) {
    patches.watch<Socket>(Socket.prototype, 'connect', (socket) => this.connecting(socket));
    patches.watch(Server.prototype, 'emit', (_server, [event, socket]) => {
      if (event === 'connection') this.add('server', socket as Socket);
    });
    for (const target of [globalThis, timers, timerPromises])
      patches.watch(target, 'setImmediate', () => this.events++);
    // The Service Bus SDK signs its tokens on the thread pool.
    for (const name of ['importKey', 'sign'])
      patches.watch(crypto.subtle, name, (_self, _args, work) => this.await(work));
  }

  /** `progress` changes with every event and byte. `isPending` says that more is on its way. */
  look(): { progress: number; isPending: boolean } {
    let progress = this.events;
    let isPending = this.awaited > 0;
    for (const { client, server } of this.connections.values()) {
      progress +=
        bytesRead(client) + bytesRead(server) + bytesWritten(client) + bytesWritten(server);
      isPending ||= isBehind(client, server) || isBehind(server, client);
    }
    return { progress, isPending };
  }

  private await(work: unknown): void {
    const end = (): void => {
      this.awaited--;
      this.events++;
    };
    this.awaited++;
    Promise.resolve(work).then(end, end);
  }

  private connecting(socket: Socket): void {
    this.await(new Promise((end) => socket.once('connect', end).once('close', end)));
    socket.once('connect', () => this.add('client', socket));
  }

  private add(side: keyof Connection, socket: Socket): void {
    const ports = [socket.localPort, socket.remotePort];
    const key = String(side === 'client' ? ports : ports.reverse());
    const connection = this.connections.get(key) ?? {};
    if (connection[side]) return;
    connection[side] = socket;
    this.connections.set(key, connection);
    this.events++;
    // Nagle's algorithm would hold bytes back for real milliseconds.
    socket.setNoDelay(true).once('close', () => {
      const { client = socket, server = socket } = connection;
      if (client.destroyed && server.destroyed) this.connections.delete(key);
      this.events++;
    });
  }
}
