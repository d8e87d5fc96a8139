import type { ServiceBusConnection } from '@holdfast/connections';
import {
  listRetries,
  peekDeadLetters,
  peekStats,
  type ArchiveStats,
  type PeekedDeadLetter,
  type WaitingRetry,
} from '@holdfast/dlq-archiver';

import { Refusal } from '../server/failure';
import type { Call } from '../server/server';
import { pageOf, type Listing } from './listing';
import { shownMessage, type ShownMessage } from './message';
import type { Selection, Selector } from './selection';

export type Paged = Selection & { after?: string };
type Listed<Item> = Omit<Item, 'message'>;
type Whole<Item> = Listed<Item> & { message: ShownMessage };

async function* withoutMessages<Item extends { message: unknown }>(
  items: AsyncIterable<Item>,
): AsyncGenerator<Listed<Item>> {
  for await (const { message, ...rest } of items) yield rest;
}

/** What is still on the broker. All of it is peeked, and nothing is locked. */
export class QueueReads {
  constructor(private readonly selector: Selector) {}

  stats(selection: Selection, { signal, partial }: Call<ArchiveStats>): Promise<ArchiveStats> {
    // The list beside it reports the same problems.
    const reports = { onProgress: partial, onProblem(): void {} };
    return peekStats({ ...this.selector.inQueues(selection), ...reports, signal });
  }

  deadLetters(
    { after, ...selection }: Paged,
    call: Call<Listing<Listed<PeekedDeadLetter>>>,
  ): Promise<Listing<Listed<PeekedDeadLetter>>> {
    const options = { ...this.selector.inQueues(selection), after, signal: call.signal };
    return pageOf(
      (note) =>
        withoutMessages(
          peekDeadLetters({
            ...options,
            onProblem: ({ source, problem }) => note(`${source}: ${problem}`),
          }),
        ),
      ({ cursor }) => cursor,
      call,
    );
  }

  async deadLetter(
    { after, ...selection }: Paged,
    { signal }: Call,
  ): Promise<Whole<PeekedDeadLetter>> {
    for await (const found of peekDeadLetters({
      ...this.selector.inQueues(selection),
      after,
      signal,
    }))
      return { ...found, message: shownMessage(found.message, found.system) };
    throw new Refusal('not-found', 'This message is no longer in the dead-letter queue.');
  }

  retries(
    paged: Paged,
    call: Call<Listing<Listed<WaitingRetry>>>,
  ): Promise<Listing<Listed<WaitingRetry>>> {
    return pageOf(
      () => withoutMessages(this.listRetries(paged, call.signal)),
      ({ cursor }) => cursor,
      call,
    );
  }

  async retry(paged: Paged, { signal }: Call): Promise<Whole<WaitingRetry>> {
    for await (const found of this.listRetries(paged, signal))
      return { ...found, message: shownMessage(found.message) };
    throw new Refusal('not-found', 'This retry is no longer waiting.');
  }

  private listRetries(
    { after, ...selection }: Paged,
    signal: AbortSignal,
  ): AsyncIterable<WaitingRetry> {
    const { connection, ...options } = this.selector.inQueues(selection);
    // The library refuses a Storage Queue, and says why.
    return listRetries({
      ...options,
      connection: connection as ServiceBusConnection,
      after,
      signal,
    });
  }
}
