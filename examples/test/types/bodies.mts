// Compiled against the built package, never run. A line under @ts-expect-error must not compile.
import { serviceBusQueue, serviceBusTopic, storageQueue } from 'holdfast/functions';
import { startWorker, type WorkerOptions } from 'holdfast/service-bus';
import { startQueueWorker } from 'holdfast/storage-queue';

interface Order {
  id: number;
}

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** `typeOf(value).is<T>(true)` compiles only if the value's type is exactly T. */
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(same: Same<Actual, Expected>): void;
};
declare const schema: { '~standard': { validate(value: unknown): { value: Order } } };
declare function decode(bytes: Buffer): Order;
declare function takeOrder(order: Order): void;

const queue = { connection: 'Bus', queueName: 'orders' };
const topic = { connection: 'Bus', topicName: 'events', subscriptionName: 'a', retryQueue: 'b' };

await startWorker({ ...queue, handler: (body) => typeOf(body).is<unknown>(true) });
await startWorker({ ...queue, body: 'json', handler: (body) => typeOf(body).is<unknown>(true) });
await startWorker({ ...queue, body: 'text', handler: (body) => typeOf(body).is<string>(true) });
await startWorker({ ...topic, handler: (body) => typeOf(body).is<Buffer>(true), body: 'bytes' });
await startWorker({ ...queue, body: decode, handler: (body) => typeOf(body).is<Order>(true) });
await startWorker({ ...queue, schema, handler: (body) => typeOf(body).is<Order>(true) });
await startWorker({
  ...queue,
  body: 'text',
  schema,
  handler: (body) => typeOf(body).is<Order>(true),
});
await startWorker({ ...queue, body: (bytes) => bytes.length, schema, handler: takeOrder });
await startWorker({
  ...queue,
  body: async (bytes, { subject }) => (subject ? decode(bytes) : undefined),
  idempotencyKey: (body) => String(body?.id),
  handler: (body) => typeOf(body).is<Order | undefined>(true),
});
await startWorker({
  ...queue,
  body: 'text',
  use: [(body, _context, next) => next().then(() => typeOf(body).is<string>(true))],
  onDeadLetter: ({ body }) => typeOf(body).is<string | undefined>(true),
  handler() {},
});
await startWorker({ ...queue, handler: takeOrder, body: (bytes) => decode(bytes) });
await startWorker({ ...queue, handler: takeOrder, body: (bytes) => JSON.parse(`${bytes}`) });
// The compiler reads from left to right, so this function comes too late to give a type.
await startWorker({ ...queue, handler: (body) => body, body: (bytes) => decode(bytes) });

// A body's type may still be stated, in any of these ways.
await startWorker({ ...queue, handler: takeOrder });
await startWorker<Order>({ ...queue, handler: (body) => typeOf(body).is<Order>(true) });
await startWorker<string>({ ...queue, body: 'text', handler: (body) => body.length });
await startWorker({ ...queue, body: 'text', handler: (body: unknown) => body });
await startWorker({ ...queue, body: 'bytes', handler: (body: Uint8Array) => body });
export const start = <Body,>(options: WorkerOptions<Body>) => startWorker(options);

// @ts-expect-error: text is no order
await startWorker({ ...queue, body: 'text', handler: takeOrder });
// @ts-expect-error: bytes are no string
await startWorker({ ...queue, body: 'bytes', handler: (body: string) => body });
// @ts-expect-error: the function gives a number
await startWorker({ ...queue, body: (bytes) => bytes.length, handler: takeOrder });
// @ts-expect-error: the schema gives an order
await startWorker({ ...queue, body: 'text', schema, handler: (body: string) => body });
// @ts-expect-error: no such format
await startWorker({ ...queue, body: 'xml', handler: takeOrder });
// @ts-expect-error: a misspelt option
await startWorker({ ...queue, handler: takeOrder, concurency: 1 });

await startQueueWorker({
  ...queue,
  body: 'text',
  handler: (body) => typeOf(body).is<string>(true),
});
await startQueueWorker({ ...queue, body: decode, handler: (body) => typeOf(body).is<Order>(true) });
serviceBusQueue('a', { ...queue, body: 'text', handler: (body) => typeOf(body).is<string>(true) });
serviceBusTopic('b', { ...topic, body: 'bytes', handler: (body) => typeOf(body).is<Buffer>(true) });
storageQueue('c', {
  ...queue,
  body: (bytes) => decode(bytes),
  handler: (body, { invocation }) => invocation.log(typeOf(body).is<Order>(true)),
});
// @ts-expect-error: text is no order
await startQueueWorker({ ...queue, body: 'text', handler: takeOrder });
// @ts-expect-error: text is no order
serviceBusQueue('a', { ...queue, body: 'text', handler: takeOrder });
// @ts-expect-error: text is no order
serviceBusTopic('b', { ...topic, body: 'text', handler: takeOrder });
// @ts-expect-error: text is no order
storageQueue('c', { ...queue, body: 'text', handler: takeOrder });
