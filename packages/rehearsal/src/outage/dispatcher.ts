import type { Clock } from '@holdfast/core';
import { LOOK_AGAIN_MS } from '@holdfast/recovery';

import type { App } from './approaches';

/** Instances start over this long. Paused ones that started together would read the store in step. */
export const START_UP_MS = 2_000;

interface Instance {
  app: App;
  running: number;
}

/** Hands ready messages to the instances that have room, in turn, as a broker does. */
export class Dispatcher<Message> {
  private readonly withRoom = new Set<Instance>();
  // Two stacks make a queue.
  private back: Message[] = [];
  private front: Message[] = [];

  constructor(
    apps: App[],
    private readonly concurrency: number,
    private readonly clock: Clock,
    private readonly deliver: (message: Message, app: App) => Promise<void>,
  ) {
    for (const [index, app] of apps.entries()) {
      const startsInMs = ((START_UP_MS - LOOK_AGAIN_MS) * index) / apps.length;
      clock.setTimer(() => this.lookForRoom({ app, running: 0 }), startsInMs);
    }
  }

  enqueue(message: Message): void {
    this.back.push(message);
    this.dispatch();
  }

  /** An abandoned message is the next to go out. */
  giveBack(message: Message): void {
    this.front.push(message);
  }

  // Like a worker that waits in a receive call, an instance that has asked for a message will get one.
  private askIfRoom(instance: Instance): void {
    if (this.withRoom.has(instance)) return;
    const { app, running } = instance;
    if (running < this.concurrency && (app.pause?.room(running) ?? 1) > 0)
      this.withRoom.add(instance);
  }

  // Each paused worker looks by its own timer. In step, the same ones would always come last and be throttled.
  private lookForRoom(instance: Instance): void {
    this.askIfRoom(instance);
    this.dispatch();
    if (instance.app.pause) this.clock.setTimer(() => this.lookForRoom(instance), LOOK_AGAIN_MS);
  }

  private dispatch(): void {
    for (const instance of this.withRoom) {
      if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), this.front];
      const message = this.front.pop();
      if (message === undefined) return;
      this.withRoom.delete(instance);
      instance.running++;
      instance.app.pause?.took();
      void this.deliver(message, instance.app).then(() => {
        instance.running--;
        this.askIfRoom(instance);
        this.dispatch();
      });
      this.askIfRoom(instance);
    }
  }
}
