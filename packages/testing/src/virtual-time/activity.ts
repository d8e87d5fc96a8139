import { Socket } from 'node:net';
import type { Transform } from 'node:stream';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { runInThisContext } from 'node:vm';
import zlib from 'node:zlib';

import { Connections } from './connections';
import type { Patches } from './patches';

const WEB_CRYPTO = ['importKey', 'sign', 'verify', 'digest', 'encrypt', 'decrypt'];
const FILE_OR_DNS_REQUEST = /^(FSReq|CloseReq|GetAddrInfo)/;

/** Watches for real work that virtual time must wait for. */
export class Activity {
  private events = 0;
  private readonly awaited = new Set<unknown>();
  private readonly connections: Connections;

  constructor(patches: Patches) {
    this.connections = new Connections(patches);
    patches.watch<Socket>(Socket.prototype, 'connect', (socket) =>
      this.await(new Promise((end) => socket.once('connect', end).once('close', end))),
    );
    // Jest gives a test globals of its own, while `fetch` goes on using those of Node.
    const nodeGlobals = runInThisContext('globalThis') as { WebAssembly: object };
    for (const target of new Set([globalThis, nodeGlobals, timers, timerPromises]))
      patches.watch(target, 'setImmediate', () => this.events++);

    // These run on other threads: the Service Bus SDK signs its tokens, and `fetch` compiles its parser.
    const awaitResult = (_self: unknown, _args: unknown, work: unknown): void => this.await(work);
    for (const name of WEB_CRYPTO) patches.watch(crypto.subtle, name, awaitResult);
    for (const name of ['compile', 'instantiate'])
      patches.watch(nodeGlobals.WebAssembly, name, awaitResult);
    this.watchCompression(patches);
  }

  /** Changes with every event and byte. */
  get progress(): number {
    return this.events + this.connections.progress;
  }

  /** Whether more is on its way. */
  get isPending(): boolean {
    return (
      this.awaited.size > 0 ||
      this.connections.isPending ||
      process.getActiveResourcesInfo().some((name) => FILE_OR_DNS_REQUEST.test(name))
    );
  }

  /** Stops waiting for what is pending now. */
  giveUp(): void {
    this.awaited.clear();
    this.connections.giveUp();
  }

  private await(work: unknown): void {
    const end = (): void => {
      this.awaited.delete(work);
      this.events++;
    };
    this.awaited.add(work);
    Promise.resolve(work).then(end, end);
  }

  private watchCompression(patches: Patches): void {
    // All of zlib's streams inherit this method, and its callback functions use those streams.
    const { Gunzip } = zlib as unknown as { Gunzip: typeof Transform };
    const base = Object.getPrototypeOf(Object.getPrototypeOf(Gunzip.prototype)) as Transform;
    const transform = base._transform;
    const awaitWork = this.await.bind(this);
    const watched: Transform['_transform'] = function (this: Transform, chunk, encoding, done) {
      let end!: () => void;
      awaitWork(new Promise<void>((resolve) => (end = resolve)));
      this.once('close', end);
      transform.call(this, chunk, encoding, (error) => {
        this.off('close', end);
        end();
        done(error);
      });
    };
    patches.set(base, '_transform', watched);
  }
}
