import { Server, Socket } from 'node:net';

import type { Patches } from './patches';

/** The handle's count is quicker to read than the socket's, which adds up its buffers. */
type CountedSocket = Socket & { _handle?: { bytesWritten: number } | null };

const bytesWritten = (socket: CountedSocket): number =>
  socket._handle?.bytesWritten ?? socket.bytesWritten ?? 0;

/** Whether a socket has yet to read what its peer wrote, perhaps before closing. */
const isBehind = (socket: Socket, peer: Socket): boolean =>
  !socket.destroyed && socket.bytesRead < bytesWritten(peer);

/** The ends of a TCP connection that have been seen in this process: one or both. */
class Connection {
  readonly ends: Socket[] = [];
  wroteLast = false;
  private givenUpAt = NaN;

  get bytes(): number {
    return this.ends.reduce((sum, end) => sum + end.bytesRead + bytesWritten(end), 0);
  }

  get isPending(): boolean {
    if (this.bytes === this.givenUpAt) return false;
    const [one, other] = this.ends as [Socket, Socket?];
    // What another process has read cannot be seen, so its answer is awaited instead.
    return other ? isBehind(one, other) || isBehind(other, one) : this.wroteLast;
  }

  giveUp(): void {
    this.givenUpAt = this.bytes;
  }
}

/** Watches the TCP connections of the process. One that is open already is found when it is next used. */
export class Connections {
  private readonly byPorts = new Map<string, Connection>();
  private readonly bySocket = new WeakMap<Socket, Connection>();
  private events = 0;

  constructor(patches: Patches) {
    patches.watch(Server.prototype, 'emit', (_server, [event, socket]) => {
      if (event === 'connection') this.used(socket as Socket, false);
    });
    patches.watch<Socket>(Socket.prototype, 'push', (socket) => this.used(socket, false));
    for (const name of ['_write', '_writev']) {
      patches.watch<Socket>(Socket.prototype, name, (socket) => {
        if (socket.connecting) socket.once('connect', () => this.used(socket, true));
        else this.used(socket, true);
      });
    }
  }

  /** Changes with every byte, and whenever a connection opens or closes. */
  get progress(): number {
    let progress = this.events;
    for (const { bytes } of this.byPorts.values()) progress += bytes;
    return progress;
  }

  get isPending(): boolean {
    for (const { isPending } of this.byPorts.values()) if (isPending) return true;
    return false;
  }

  /** Waits for no connection until it moves again. */
  giveUp(): void {
    for (const connection of this.byPorts.values()) connection.giveUp();
  }

  private used(socket: Socket, isWrite: boolean): void {
    const connection = this.bySocket.get(socket) ?? this.add(socket);
    if (connection) connection.wroteLast = isWrite;
  }

  private add(socket: Socket): Connection | undefined {
    // A pipe, such as stdout, has no port.
    if (socket.destroyed || !socket.localPort) return undefined;
    const key = String([socket.localPort, socket.remotePort].sort());
    const connection = this.byPorts.get(key) ?? new Connection();
    connection.ends.push(socket);
    this.byPorts.set(key, connection);
    this.bySocket.set(socket, connection);
    this.events++;
    // Nagle's algorithm would hold bytes back for real milliseconds.
    socket.setNoDelay(true).once('close', () => {
      if (connection.ends.every((end) => end.destroyed)) this.byPorts.delete(key);
      this.events++;
    });
    return connection;
  }
}
