import { Slots } from '@holdfast/core';

export interface BatchLimits<Item> {
  count: number;
  /** The most that the items of a batch may weigh. A heavier item gets a batch of its own. */
  weight?: { max: number; of(item: Item): number };
  /** Items with different keys never share a batch. */
  keyOf?(item: Item): unknown;
}

/** Cuts a stream into batches, in order. `limits.count` may change between them. */
export async function* batches<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  limits: BatchLimits<Item>,
): AsyncGenerator<[Item, ...Item[]]> {
  let batch: [Item, ...Item[]] | undefined;
  let weight = 0;
  for await (const item of items) {
    const itemWeight = limits.weight?.of(item) ?? 0;
    const fits =
      batch &&
      batch.length < limits.count &&
      weight + itemWeight <= (limits.weight?.max ?? Infinity) &&
      limits.keyOf?.(item) === limits.keyOf?.(batch[0]);
    if (batch && fits) {
      batch.push(item);
      weight += itemWeight;
    } else {
      if (batch) yield batch;
      batch = [item];
      weight = itemWeight;
    }
  }
  if (batch) yield batch;
}

/** Table Storage's limit. */
export const ROWS_PER_TRANSACTION = 100;

const REQUESTS_AT_ONCE = 16;

/** `Promise.all` over `map`, a few at a time. After a failure no more are started. */
export async function mapFewAtOnce<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const slots = new Slots(REQUESTS_AT_ONCE);
  try {
    return (await Promise.all(items.map((item) => slots.run(() => work(item))))) as Result[];
  } finally {
    slots.close();
  }
}

/** How many bytes of messages are held in memory at once. */
export const BATCH_BYTES = 16 * 2 ** 20;

/** Batches of entries whose messages are to be read together. */
export const MESSAGES_AT_ONCE: BatchLimits<{ sizeBytes: number }> = {
  count: 250,
  weight: { max: BATCH_BYTES, of: ({ sizeBytes }) => sizeBytes },
};

/** Fetches each item while the one before it is being worked on. */
export async function* oneAhead<Item>(items: AsyncGenerator<Item>): AsyncGenerator<Item> {
  let next = items.next();
  try {
    for (let result = await next; !result.done; result = await next) {
      next = items.next();
      // It is thrown when its turn comes.
      next.catch(() => {});
      yield result.value;
    }
  } finally {
    await items.return(undefined);
  }
}
