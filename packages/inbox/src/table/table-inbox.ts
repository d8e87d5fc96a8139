import {
  isConnection,
  isTableName,
  odataLiteral,
  Table,
  type TableConnection,
} from '@holdfast/connections';
import { checkOptions, is, systemClock, type Clock } from '@holdfast/core';
import type { Inbox } from '@holdfast/recovery';

import { createInbox } from '../inbox';
import { inboxRules, type InboxOptions } from '../settings';
import type { InboxStore, StepRecord } from '../store';
import { PartitionWriter } from './partition-writer';
import { keysOf, recordIn, rowOf } from './rows';
import { sweepTable } from './sweep';

/** The options of `tableInbox`. */
export interface TableInboxOptions extends InboxOptions {
  connection: TableConnection;
  /** Created at the first step. Default `'holdfastinbox'`. */
  tableName?: string;
}

export function tableStore(
  connection: TableConnection,
  tableName: string,
  clock: Clock,
): InboxStore {
  // The inbox tries again by itself, and first finds out what became of the try before.
  const table = new Table(connection, tableName, { maxRetries: 0 });
  const writers: Record<string, PartitionWriter> = {};
  return {
    async read(id) {
      const row = await table.get(keysOf(id));
      return row && { record: recordIn(row), version: row.etag as string };
    },
    write(record, version) {
      const row = rowOf(record);
      return (writers[row.partitionKey] ??= new PartitionWriter(table)).write(row, version);
    },
    async list(prefix) {
      const [partition, from, to] = [keysOf(prefix).partitionKey, prefix, `${prefix}~`].map(
        odataLiteral,
      );
      const filter = `PartitionKey eq ${partition} and RowKey ge ${from} and RowKey lt ${to}`;
      const records: StepRecord[] = [];
      for await (const row of table.query({ filter })) records.push(recordIn(row));
      return records;
    },
    sweep: (now) => sweepTable(table, now, clock),
  };
}

/** An inbox in Table Storage, shared by every instance that uses the table. */
export function tableInbox(options: TableInboxOptions): Inbox {
  checkOptions('tableInbox', options, {
    connection: is.required(isConnection.table),
    tableName: isTableName,
    ...inboxRules,
  });
  const { connection, tableName = 'holdfastinbox', ...rest } = options;
  return createInbox({
    ...rest,
    store: tableStore(connection, tableName, rest.clock ?? systemClock),
  });
}
