// One message's whole way. It uses a receiver of our own, since a worker would handle anyone's message.

import { HoldfastError } from '@holdfast/core';
import {
  drainDeadLetters,
  replay,
  tableArchive,
  type Archive,
  type ReplayResult,
} from '@holdfast/dlq-archiver';
import {
  deadLetter,
  fromSdk,
  readCounters,
  reschedule,
  type SdkMessage,
} from '@holdfast/service-bus';

import { ensure, ensureEqual } from '../result';
import type { ScratchEntity } from '../scratch/entity';
import type { Scratch } from '../scratch/scratch';
import type { Check } from './check';
import { silent } from './silent';

/** This archive is deleted with its table. So it refuses anyone else's dead letter, which a drain then leaves alone. */
async function archiveOfOurs({ storage, run }: Scratch): Promise<Archive> {
  await storage.table();
  const archive = tableArchive({
    connection: storage.tableConnection,
    tableName: storage.tableName,
  });
  const insert = archive.store.insert.bind(archive.store);
  archive.store.insert = async (records, signal) => {
    const ours = records.filter(({ entry }) => entry.messageId.startsWith(run.mark));
    const refused = await insert(ours, signal);
    for (const record of records)
      if (!ours.includes(record))
        refused.set(record.entry.id, new HoldfastError('It is not a test message.'));
    return refused;
  };
  return archive;
}

/** Replays the archive, and handles the message meanwhile, which is what the canary waits for. */
async function replayAndHandle(
  scratch: Scratch,
  queue: ScratchEntity,
  archive: Archive,
): Promise<{ message?: SdkMessage; result: ReplayResult }> {
  const { connection, run } = scratch;
  const stop = new AbortController();
  const signal = AbortSignal.any([run.signal, stop.signal]);
  const replaying: Promise<ReplayResult> = replay({
    connection,
    archive,
    canaryTimeoutMs: run.timeoutMs,
    signal,
    logger: silent,
  });
  // Its failure is reported below, once the receive is over.
  const ended = Promise.allSettled([replaying]);
  try {
    const [message] = await queue.receiveFor(run.timeoutMs, 1);
    if (message) await queue.settle(message, 'complete');
    return { message, result: await replaying };
  } finally {
    stop.abort();
    await ended;
  }
}

export const roundTrip: Check = {
  name: 'round-trip',
  assumption: 'A message survives retry, archive and replay',
  async run(scratch) {
    const archive = await archiveOfOurs(scratch);
    const queue = await scratch.entity('queue');
    const { connection, run } = scratch;
    const { receiver, sender, path: queueName } = queue;
    const sent = queue.message();
    const error = new Error('A test.');

    await reschedule({
      receiver,
      sender,
      message: await queue.roundTrip(sent),
      error,
      delayMs: 1_000,
      logger: silent,
    });
    await deadLetter({ receiver, message: await queue.receiveOne(), error, reason: 'Verified' });
    await queue.deadLetters.peekUntil(1);

    const drain = {
      connection,
      queueName,
      archive,
      maxPauseMs: run.timeoutMs,
      signal: run.signal,
      logger: silent,
    };
    const { archived } = await drainDeadLetters(drain);
    await queue.deadLetters.peek();
    ensureEqual('The dead letters archived', archived, 1);
    for await (const { messageId, reason, attempts } of archive.list())
      ensureEqual(
        "The record's id, reason and attempts",
        [messageId, reason, attempts],
        [sent.messageId, 'Verified', 2],
      );

    const { message, result } = await replayAndHandle(scratch, queue, archive);
    ensure(!result.stopped, `The replay stopped. ${result.stopped?.message}`);
    ensure(message, 'The replayed message did not come.');
    const replayed = fromSdk(message);
    const { messageId, history, replays } = readCounters(replayed, queueName.toLowerCase());
    ensureEqual(
      'Its first id, attempt and replays',
      [messageId, history.attempt, replays],
      [sent.messageId, 1, 1],
    );
    ensure(replayed.body.equals(sent.body), 'Its body has changed.');
  },
};
