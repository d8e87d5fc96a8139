import type { Timer } from '@holdfast/core';
import { LOOK_AGAIN_MS } from '@holdfast/recovery';

import type { App, Environment } from './approaches';

/** Instance starts are spread over this time, or paused instances would all read the store at once. */
export const START_UP_MS = 2_000;

// On average as long as a request to the store.
const LONGEST_RECEIVE_MS = 20;

interface Instance {
  app: App;
  running: number;
  /** A receive call is under way. As in a worker, it cannot be cancelled. */
  isReceiving: boolean;
  nextPoll?: Timer;
}

/** Hands ready messages to the instances that have room, in turn, as a broker does. */
export class Dispatcher<Message> {
  /** The receive calls that have reached the broker, and how many messages each is for. */
  private readonly receives: { instance: Instance; count: number }[] = [];
  // Two stacks make a queue.
  private back: Message[] = [];
  private front: Message[] = [];

  constructor(
    apps: App[],
    private readonly concurrency: number,
    private readonly environment: Environment,
    private readonly deliver: (message: Message, app: App) => Promise<void>,
  ) {
    for (const [index, app] of apps.entries()) {
      const startsInMs = ((START_UP_MS - LOOK_AGAIN_MS) * index) / apps.length;
      const instance = { app, running: 0, isReceiving: false };
      environment.clock.setTimer(() => this.wake(instance), startsInMs);
    }
  }

  enqueue(message: Message): void {
    this.back.push(message);
    this.dispatch();
  }

  /** An abandoned message is the next to go out. */
  abandon(message: Message): void {
    this.front.push(message);
  }

  private wake(instance: Instance): void {
    this.receiveIfRoom(instance);
    this.dispatch();
  }

  /** One pass of a worker's receive loop. */
  private receiveIfRoom(instance: Instance): void {
    if (instance.isReceiving) return;
    const { app, running } = instance;
    const free = this.concurrency - running;
    const allowance = app.pause?.room(running) ?? Infinity;
    instance.nextPoll?.cancel();
    instance.isReceiving = free > 0 && allowance > 0;
    if (!instance.isReceiving) this.pollLater(instance);
    else if (allowance <= free) this.receiveThrottled(instance, allowance);
    else this.receives.push({ instance, count: 1 });
  }

  private pollLater(instance: Instance): void {
    if (!instance.app.pause) return;
    instance.nextPoll = this.environment.clock.setTimer(() => this.wake(instance), LOOK_AGAIN_MS);
  }

  /**
   * A partly paused worker cannot prefetch, so each receive takes a round trip of random length.
   * In a fixed order, the same instances would always get the 429s and open their circuits.
   */
  private receiveThrottled(instance: Instance, count: number): void {
    const { clock, random } = this.environment;
    clock.setTimer(() => {
      this.receives.push({ instance, count });
      this.dispatch();
    }, random() * LONGEST_RECEIVE_MS);
  }

  private dispatch(): void {
    while (this.receives.length > 0 && this.front.length + this.back.length > 0) {
      const { instance, count } = this.receives.shift()!;
      const batch = this.takeUpTo(count);
      instance.isReceiving = false;
      for (const message of batch) this.run(message, instance);
      this.receiveIfRoom(instance);
    }
  }

  private takeUpTo(count: number): Message[] {
    if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), this.front];
    return this.front.splice(-count).reverse();
  }

  private run(message: Message, instance: Instance): void {
    instance.running++;
    void this.deliver(message, instance.app).then(() => {
      instance.running--;
      this.wake(instance);
    });
  }
}
