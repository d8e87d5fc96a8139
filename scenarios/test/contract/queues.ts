import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';

import { ServiceBusClient } from '@azure/service-bus';
import { QueueClient } from '@azure/storage-queue';
import { systemClock } from '@holdfast/core';
import { startHttpServer, type Azurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';
import Long from 'long';

export interface QueueOptions {
  sessions: boolean;
  lockMs: number;
  /** How far the broker's clock is ahead of ours. */
  skewMs: number;
  /** How far in the past messages are sent. */
  ageMs: number;
}

/** What the service has done so far. */
export interface Effects {
  completed: number;
  deadLettered: number;
  /** Copies scheduled, or messages hidden for a retry. */
  delayed: number;
}

/** A queue of either service, as a test sees and disturbs it. */
export interface Queue {
  name: string;
  connection: string;
  /** Resolves to the message's id. */
  send(body: number, timeToLiveMs?: number): Promise<string>;
  effects(): Effects;
  /** Messages in the queue, whether waiting, delayed or locked. */
  size(): Promise<number>;
  /** A poison queue has no room for a reason. */
  deadLetters(): Promise<{ body: unknown; reason?: string }[]>;
  /** How long until the one delayed message is due, by the service's clock. */
  dueInMs(): Promise<number>;
  refuseNextSettlement(): void;
  expireLocks(): Promise<void>;
  close(): Promise<void>;
}

export async function serviceBusQueue({
  sessions,
  lockMs,
  skewMs,
  ageMs,
}: QueueOptions): Promise<Queue> {
  const name = 'orders';
  let behindMs = 0;
  const clock = { ...systemClock, now: () => Date.now() + skewMs - behindMs };
  const broker = await startLocalBroker({
    clock,
    queues: { [name]: { requiresSession: sessions, lockDurationMs: lockMs } },
  });
  const client = new ServiceBusClient(broker.connectionString);
  const sender = client.createSender(name);
  const peek = (entity: string) =>
    client.createReceiver(entity).peekMessages(10, { fromSequenceNumber: Long.ZERO });

  return {
    name,
    connection: broker.connectionString,
    async send(body, timeToLive) {
      const messageId = `order-${body}`;
      const sessionId = sessions ? 'customer' : undefined;
      behindMs = ageMs;
      await sender.sendMessages({ body, messageId, sessionId, timeToLive });
      behindMs = 0;
      return messageId;
    },
    effects() {
      const { scheduled, deadLettered } = broker.counts(name);
      return { completed: broker.stats().completed, deadLettered, delayed: scheduled };
    },
    async size() {
      const { active, scheduled, locked } = broker.counts(name);
      return active + scheduled + locked;
    },
    async deadLetters() {
      const letters = await peek(`${name}/$DeadLetterQueue`);
      return letters.map(({ body, deadLetterReason }) => ({ body, reason: deadLetterReason }));
    },
    async dueInMs() {
      const copy = (await peek(name)).find(({ state }) => state === 'scheduled');
      return Number(copy?.scheduledEnqueueTimeUtc) - clock.now();
    },
    refuseNextSettlement: () =>
      void broker.refuse({ operation: 'settle', error: 'MessagingEntityDisabled', times: 1 }),
    expireLocks: async () => broker.expireLocks(name),
    async close() {
      await client.close();
      await broker.close();
    },
  };
}

const REFUSAL = '<Error><Code>AuthorizationFailure</Code><Message>Refused.</Message></Error>';
let storageQueues = 0;

/** A queue in Azurite, behind a proxy that sees what is done to its messages and can refuse it. */
export async function storageQueue(azurite: Azurite): Promise<Queue> {
  const name = `orders-${++storageQueues}`;
  const queue = new QueueClient(azurite.connectionString, name);
  const poison = new QueueClient(azurite.connectionString, `${name}-poison`);
  await Promise.all([queue.create(), poison.create()]);
  const { origin } = new URL(queue.url);

  const effects = { completed: 0, deadLettered: 0, delayed: 0 };
  const held = { messageId: '', popReceipt: '', dueAt: NaN };
  let mustRefuse = false;

  const proxy = await startHttpServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const url = new URL(String(incoming.url), origin);
    if (mustRefuse && (method === 'DELETE' || method === 'POST')) {
      mustRefuse = false;
      return void outgoing.writeHead(403, { 'content-type': 'application/xml' }).end(REFUSAL);
    }
    function noteDelay(): void {
      const hiddenMs = Number(url.searchParams.get('visibilitytimeout')) * 1_000;
      held.dueAt = Date.now() + hiddenMs;
      if (hiddenMs > 0) effects.delayed++;
    }
    const forwarded = request(url, { method, headers }, async (response) => {
      const body = await buffer(response);
      const element = (tag: string) => new RegExp(`<${tag}>(.*?)<`).exec(String(body))?.[1];
      const isDone = Number(response.statusCode) < 300;
      if (isDone && method === 'GET') {
        held.messageId = element('MessageId') ?? held.messageId;
        held.popReceipt = element('PopReceipt') ?? held.popReceipt;
      }
      if (isDone && method === 'PUT') {
        held.popReceipt = String(response.headers['x-ms-popreceipt']);
        noteDelay();
      }
      if (isDone && method === 'DELETE') effects.completed++;
      if (isDone && method === 'POST' && url.pathname.includes('-poison')) effects.deadLettered++;
      else if (isDone && method === 'POST') noteDelay();
      outgoing.writeHead(Number(response.statusCode), response.headers).end(body);
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });

  return {
    name,
    connection: azurite.connectionString.replace(origin, proxy.url),
    send: async (body) => (await queue.sendMessage(btoa(String(body)))).messageId,
    effects: () => ({ ...effects }),
    size: async () => Number((await queue.getProperties()).approximateMessagesCount),
    async deadLetters() {
      const { peekedMessageItems } = await poison.peekMessages({ numberOfMessages: 10 });
      return peekedMessageItems.map(({ messageText }) => ({ body: Number(atob(messageText)) }));
    },
    dueInMs: async () => held.dueAt - Date.now(),
    refuseNextSettlement: () => void (mustRefuse = true),
    expireLocks: async () =>
      void (await queue.updateMessage(held.messageId, held.popReceipt, undefined, 0)),
    close: () => proxy.close(),
  };
}
