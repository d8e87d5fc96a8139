import { setTimeout as sleep } from 'node:timers/promises';

import type { Logger } from 'holdfast';

import { Api } from './api';
import { startApp } from './app';
import { createInstance } from './handler';
import { Ledger } from './ledger';
import { productIn } from './product';
import { serviceBusQueue, storageQueue, type Queue } from './queues';
import { randomFor } from './random';
import { endOfTrouble, hasSessions, isStorage, MINUTE } from './scenario';
import type { Figures, Play, Situation } from './scenario';

const CUSTOMERS = 20;
const BATCH = 100;
// After the trouble, orders go on coming for at most this long.
const ARRIVALS_AFTER_MS = 120 * MINUTE;
// A backlog that grows without end would take many real minutes to give up on by time alone.
const GIVE_UP_AFTER_COPIES = 40_000;

function loggerTo(trace: ((line: object) => void) | undefined): Logger {
  const write = (fields: object | string, msg?: string): void =>
    trace?.(typeof fields === 'string' ? { msg: fields } : { msg, ...fields });
  const logger = { debug() {}, info: write, warn: write, error: write, child: () => logger };
  return logger;
}

/** Sends orders, and enters them in the ledger. */
class Shop {
  isOpen = true;

  constructor(
    private readonly queue: Queue,
    private readonly ledger: Ledger,
    private readonly random: () => number,
  ) {}

  /** Says whether the queue took them all. */
  async send(count: number, failsWith?: number): Promise<boolean> {
    for (let left = count; left > 0; left -= BATCH) {
      const orders = Array.from({ length: Math.min(left, BATCH) }, () =>
        this.ledger.add(`customer-${Math.floor(this.random() * CUSTOMERS)}`, failsWith),
      );
      if (await this.queue.send(orders)) continue;
      this.ledger.takeBack(orders.length);
      return false;
    }
    return true;
  }

  async fillQueue(): Promise<void> {
    for (const count of [BATCH, 1]) while (await this.send(count));
  }

  async keepSending(perMinute: number): Promise<void> {
    for (;;) {
      await sleep((-Math.log(this.random()) * MINUTE) / perMinute);
      if (!this.isOpen) return;
      await this.send(1);
    }
  }
}

/** Nothing waits for these: an error in one ends the player, as an unhandled rejection. */
function scheduleEvents(situation: Situation, shop: Shop, queue: Queue): void {
  const { ordersPerMinute = 6, badOrders, troubles = [] } = situation;
  if (ordersPerMinute > 0) void shop.keepSending(ordersPerMinute);
  if (badOrders)
    void sleep(badOrders.at * MINUTE).then(() => shop.send(badOrders.count, badOrders.status));
  for (const { type, from, to } of troubles) {
    if (type !== 'settling-refused') continue;
    setTimeout(() => {
      const refusal = queue.refuseSettling();
      if (to !== undefined) setTimeout(() => refusal.dispose(), (to - from) * MINUTE);
    }, from * MINUTE);
  }
}

/** Plays a situation to its end. It needs virtual time, and leaves the app running. */
export async function play({ situation, path, policy, seed, ...how }: Play): Promise<Figures> {
  const { instances = 2, queued = 0, isFull, troubles = [], patience = 180 } = situation;
  const product = productIn(how.product);
  const sessions = hasSessions(path);
  const queue = isStorage(path)
    ? await storageQueue(product)
    : await serviceBusQueue(product, { sessions, roomForOrders: isFull ? queued : undefined });
  const ledger = new Ledger();
  const shop = new Shop(queue, ledger, randomFor('orders', seed));
  await (isFull ? shop.fillQueue() : shop.send(queued));

  const startedAt = Date.now();
  const elapsedMs = (): number => Date.now() - startedAt;
  const trace = how.trace
    ? (line: object) => console.log((elapsedMs() / MINUTE).toFixed(3), JSON.stringify(line))
    : undefined;
  const api = new Api(troubles, ledger, elapsedMs, randomFor('api', seed), trace);
  scheduleEvents(situation, shop, queue);
  await startApp(product, {
    path,
    connection: queue.connection,
    logger: loggerTo(trace),
    instances: Array.from({ length: instances }, () =>
      createInstance(product, api, policy, situation.handler),
    ),
  });

  const troubleEndedAt = startedAt + endOfTrouble(situation) * MINUTE;
  const takeDeadLetters = async (): Promise<void> => {
    for (const { id } of await queue.takeDeadLetters()) ledger.deadLettered(id);
  };
  while (Date.now() < troubleEndedAt + patience * MINUTE && queue.sent() < GIVE_UP_AFTER_COPIES) {
    await sleep(queue.lookEveryMs);
    await takeDeadLetters();
    const afterMs = Date.now() - troubleEndedAt;
    if (afterMs < MINUTE) continue;
    if (ledger.open.size === 0 || afterMs > ARRIVALS_AFTER_MS) shop.isOpen = false;
    if ((await queue.size()) === 0) break;
  }
  shop.isOpen = false;
  // An order may have been on its way to the queue, or out of it.
  await sleep(MINUTE);
  const inQueue = await queue.size();
  await takeDeadLetters();
  return ledger.figures({ troubleEndedAt, inQueue, sent: queue.sent(), ordered: sessions });
}
