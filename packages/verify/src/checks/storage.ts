// What the archive, the inbox, shared circuits and Storage Queue retries rely on.

import { randomBytes } from 'node:crypto';

import type { TransactionAction } from '@azure/data-tables';
import type { DequeuedMessageItem } from '@azure/storage-queue';
import { hasStatus, odataLiteral, type Row, type Table } from '@holdfast/connections';
import {
  isReceiptStale,
  readContent,
  StorageQueue,
  withTrailerAfterText,
  type MessageEncoding,
} from '@holdfast/storage-queue';

import { ensure, ensureEqual } from '../result';
import type { Scratch } from '../scratch/scratch';
import type { Check } from './check';

const LARGEST_TRANSACTION = 100;
const LARGEST_COLUMN_BYTES = 65_536;
const HIDDEN_MS = 60_000;
const SOON_MS = 3_000;

const rowAt = (partitionKey: string, index: number): Row => ({
  partitionKey,
  rowKey: String(index).padStart(3, '0'),
});

const creating = (rows: Row[]): TransactionAction[] => rows.map((row) => ['create', row]);

async function keysIn(table: Table, partitionKey: string, pageSize?: number): Promise<number[]> {
  const keys: number[] = [];
  const query = { filter: `PartitionKey eq ${odataLiteral(partitionKey)}` };
  for await (const { rowKey } of table.query(query, pageSize)) keys.push(Number(rowKey));
  return keys;
}

const transactions: Check = {
  name: 'transactions',
  assumption: 'A transaction writes all of its rows or none',
  async run({ storage }) {
    const table = await storage.table();
    const row = (index: number): Row => rowAt('transactions', index);
    await table.transact(
      creating(Array.from({ length: LARGEST_TRANSACTION }, (_zero, index) => row(index))),
    );
    ensureEqual(
      'The rows written',
      (await keysIn(table, 'transactions')).length,
      LARGEST_TRANSACTION,
    );

    const isRefused = await table.transact(creating([row(100), row(0), row(101)])).then(
      () => false,
      (error: unknown) => hasStatus(error, 409) || Promise.reject(error),
    );
    ensure(isRefused, 'A transaction created a row that existed.');
    ensureEqual(
      'The rows after a refused transaction',
      (await keysIn(table, 'transactions')).length,
      LARGEST_TRANSACTION,
    );
  },
};

const etags: Check = {
  name: 'etags',
  assumption: 'Of two writers with one ETag, only one wins',
  async run({ storage }) {
    const table = await storage.table();
    const row = rowAt('etags', 0);
    const [first] = await table.transact(creating([row]));
    ensure(first, 'A transaction gave no ETag.');
    ensure(!(await table.insert(row)), 'A row was inserted twice.');

    const racing = [1, 2].map((writer) => table.update({ ...row, writer }, 'Replace', first));
    const [second, ...others] = (await Promise.all(racing)).filter(Boolean);
    ensure(second, 'No update with the current ETag was accepted.');
    ensure(others.length === 0, 'Two updates with the same ETag were accepted.');
    const isRefused = await table.transact([['update', row, 'Merge', { etag: first }]]).then(
      () => false,
      (error: unknown) => hasStatus(error, 412) || Promise.reject(error),
    );
    ensure(isRefused, 'A transaction with a stale ETag was accepted.');
    ensure(!(await table.delete(row, first)), 'A delete with a stale ETag was accepted.');
    ensure(await table.delete(row, second), 'A delete with the current ETag was refused.');
  },
};

const rows: Check = {
  name: 'rows',
  assumption: 'Rows come in key order, and keep their bytes',
  async run({ storage }) {
    const table = await storage.table();
    const bytes = randomBytes(LARGEST_COLUMN_BYTES);
    await table.put({ ...rowAt('rows', 3), bytes });
    for (const index of [1, 4, 0, 2]) await table.put(rowAt('rows', index));
    ensureEqual(
      'The order of rows, read in pages',
      await keysIn(table, 'rows', 2),
      [0, 1, 2, 3, 4],
    );
    const stored = (await table.get(rowAt('rows', 3)))?.bytes;
    ensure(
      ArrayBuffer.isView(stored) && bytes.equals(stored as Uint8Array),
      'A binary column has changed.',
    );
  },
};

interface OwnQueue {
  name: string;
  queue: StorageQueue;
  receive(extraMs?: number): Promise<DequeuedMessageItem>;
}

/** A Storage Queue for one check. */
async function queueFor({ storage, run }: Scratch, suffix: string): Promise<OwnQueue> {
  const name = `${run.mark}-${suffix}`;
  await storage.createQueue(name);
  const queue = new StorageQueue(storage.queueConnection, name);
  async function receive(extraMs = 0): Promise<DequeuedMessageItem> {
    const [message] = await run.poll(
      () => queue.receive(1, HIDDEN_MS),
      (found) => found.length > 0,
      extraMs,
    );
    ensure(message, 'The message did not come.');
    return message;
  }
  return { name, queue, receive };
}

const trailer: Check = {
  name: 'trailer',
  assumption: 'A Storage Queue keeps trailing white space',
  async run(scratch) {
    const { name, queue, receive } = await queueFor(scratch, 'trailer');
    const texts: Record<MessageEncoding, string> = {
      none: '{"a":"<é>"} \t',
      base64: 'eyJhIjoxfQ==',
    };
    for (const [encoding, text] of Object.entries(texts) as [MessageEncoding, string][]) {
      const atAttempt = (attempt: number): string =>
        withTrailerAfterText(text, {
          source: name,
          messageId: 'first',
          enqueuedAt: 1,
          history: { attempt },
        })!;
      const ensureKept = (message: DequeuedMessageItem, attempt: number, by: string): void => {
        const read = readContent(message.messageText, encoding);
        ensure(
          read.text === text && read.trailer?.history.attempt === attempt,
          `The white space at the end of a text was changed by ${by}.`,
        );
      };
      await queue.send(atAttempt(1));
      const sent = await receive();
      ensureKept(sent, 1, 'a send');
      await queue.hide(sent, 0, atAttempt(2));
      const updated = await receive();
      ensureKept(updated, 2, 'an update');
      await queue.delete(updated);
    }
  },
};

const hiding: Check = {
  name: 'hiding',
  assumption: 'An update delays a message and keeps its text',
  async run(scratch) {
    const { queue, receive } = await queueFor(scratch, 'hiding');
    await queue.send('kept');
    const first = await receive();
    const receipt = await queue.hide(first, HIDDEN_MS);
    ensure((await queue.peek(1)).length === 0, 'A hidden message could be seen.');
    const isStale = await queue.delete(first).then(
      () => false,
      (error: unknown) => isReceiptStale(error) || Promise.reject(error),
    );
    ensure(isStale, 'A receipt from before the update still deleted the message.');

    await queue.hide(receipt, SOON_MS);
    const second = await receive(SOON_MS);
    ensure(
      second.messageId === first.messageId && second.messageText === 'kept',
      'Its id or text has changed.',
    );
    ensureEqual('The counts of two dequeues', [first.dequeueCount, second.dequeueCount], [1, 2]);
  },
};

export const STORAGE_CHECKS = [transactions, etags, rows, trailer, hiding];
