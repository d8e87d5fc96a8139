import type { TransactionAction } from '@azure/data-tables';
import { hasStatus, type Row, type Table } from '@holdfast/connections';
import { backgroundClock, waitAtMost } from '@holdfast/core';

interface Write {
  readonly row: Row;
  readonly etag: string | undefined;
  resolve(etag: string | undefined): void;
  reject(error: unknown): void;
}

// Azure takes 100 rows and 4 MiB in a transaction, and JSON spends up to six bytes on a character.
const MAX_ROWS = 100;
const MAX_BYTES = 3_500_000;
const ROW_BYTES = 12_000;
const bytesOf = ({ result }: Row): number => ROW_BYTES + 6 * ((result as string)?.length ?? 0);

// Up to this many writes go at once, each by itself. Sharing means waiting a turn, which pays only
// when there are more.
const MAX_UNSHARED = 8;
// One slow request must not hold up the whole partition, with its renewals.
const LONGEST_TURN_MS = 250;
// A refusal names only the first conflict, so sending the rest again and again would be quadratic.
const MAX_RESENDS = 2;

const actionOf = ({ row, etag }: Write): TransactionAction =>
  etag === undefined ? ['create', row] : ['update', row, 'Replace', { etag }];

/** The position of the row whose condition failed. Its number starts the error's message. */
function conflictIn(error: unknown): number | undefined {
  const position = hasStatus(error, 409, 412) && /^(\d+):/.exec((error as Error).message)?.[1];
  return position ? Number(position) : undefined;
}

/** Makes one partition's conditional writes. Under load, those that are waiting share a transaction. */
export class PartitionWriter {
  private waiting: Write[] = [];
  private unanswered = 0;
  private isSending = false;

  constructor(private readonly table: Table) {}

  /** Gives the new ETag, or nothing after a conflict. */
  async write(row: Row, etag: string | undefined): Promise<string | undefined> {
    this.unanswered++;
    try {
      if (this.unanswered <= MAX_UNSHARED && !this.isSending)
        return await this.sendAlone(row, etag);
      return await new Promise((resolve, reject) => {
        this.waiting.push({ row, etag, resolve, reject });
        if (!this.isSending) void this.sendAll();
      });
    } finally {
      this.unanswered--;
    }
  }

  private async sendAll(): Promise<void> {
    this.isSending = true;
    do {
      // The callers that the last answer has woken are about to write again.
      await new Promise((resolve) => setImmediate(resolve));
      const writes = this.takeWrites();
      const sending = this.send(writes, MAX_RESENDS);
      const isFull = this.waiting.length > 0;
      if (!isFull) await waitAtMost(LONGEST_TURN_MS, sending, backgroundClock);
    } while (this.waiting.length > 0);
    this.isSending = false;
  }

  /** As many as fit in one transaction, which may name a row only once. */
  private takeWrites(): Write[] {
    const taken = new Map<string, Write>();
    let bytes = 0;
    this.waiting = this.waiting.filter((write) => {
      const { rowKey } = write.row;
      const size = bytesOf(write.row);
      if (taken.size === MAX_ROWS || bytes + size > MAX_BYTES || taken.has(rowKey)) return true;
      taken.set(rowKey, write);
      bytes += size;
      return false;
    });
    return [...taken.values()];
  }

  /** Never rejects: each write learns of its own fate. */
  private async send(writes: Write[], resendsLeft: number): Promise<void> {
    if (writes.length <= 1 || resendsLeft < 0) return this.sendEach(writes);
    try {
      const etags = await this.table.transact(writes.map(actionOf));
      // Without its ETag a write counts as a conflict, and its caller reads the row.
      writes.forEach((write, index) => write.resolve(etags[index] || undefined));
    } catch (error) {
      const conflict = writes[conflictIn(error) ?? -1];
      conflict?.resolve(undefined);
      if (conflict)
        return this.send(
          writes.filter((write) => write !== conflict),
          resendsLeft - 1,
        );
      // A refused transaction has changed nothing, and most of its rows may be sound.
      if (hasStatus(error, 400, 404, 409, 412, 413)) return this.sendEach(writes);
      for (const write of writes) write.reject(error);
    }
  }

  private async sendEach(writes: Write[]): Promise<void> {
    await Promise.all(
      writes.map(({ row, etag, resolve, reject }) =>
        this.sendAlone(row, etag).then(resolve, reject),
      ),
    );
  }

  private sendAlone(row: Row, etag: string | undefined): Promise<string | undefined> {
    const { table } = this;
    if (etag !== undefined) return table.update(row, 'Replace', etag);
    return table.createIfMissing(() => table.insert(row));
  }
}
