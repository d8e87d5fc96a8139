import {
  isConnection,
  isTableName,
  Table,
  type Row,
  type TableConnection,
} from '@holdfast/connections';
import { checkOptions, is } from '@holdfast/core';

import { tableRuns } from '../../runs/table-runs';
import { Archive } from '../archive';
import { parseRecordId } from '../ids';
import type { RecordStore } from '../store';
import { ENTRY_COLUMNS, entryOf } from './columns';
import { insertRecords } from './insert';
import { entryKeys } from './keys';
import { readRecords, recordIn } from './read';
import { removeRecords, sweepParts } from './remove';
import { scanEntries, sourcesIn } from './scan';
import { updateEntries } from './update';

/** The options of `tableArchive`. */
export interface TableArchiveOptions {
  connection: TableConnection;
  /** Default `deadletters`. Your own `TableClient` already names its table. */
  tableName?: string;
}

// Short, because a drain pauses and tries again by itself, and says so in its log.
const retryOptions = { maxRetries: 2, retryDelayInMs: 200, maxRetryDelayInMs: 2_000 };

function tableStore(table: Table): RecordStore {
  async function findRow(id: string, columns?: string[]): Promise<Row | undefined> {
    const address = parseRecordId(id);
    return address && table.get(entryKeys(address), columns);
  }

  return {
    durable: true,
    runs: tableRuns(table),
    account: table.account,
    exists: (signal) => table.exists(signal),
    create: (signal) => table.create(signal),
    insert: (records, signal) =>
      table.createIfMissing(() => insertRecords(table, records, signal), signal),
    scan: (filter, options) => scanEntries(table, filter, options),
    sources: (signal) => sourcesIn(table, signal),
    async find(id) {
      const row = await findRow(id, ENTRY_COLUMNS);
      return row && entryOf(row);
    },
    async read(id) {
      const row = await findRow(id);
      return row && recordIn(table, id, row);
    },
    readAll: (entries) => readRecords(table, entries),
    update: (entries, change, changeId) => updateEntries(table, entries, change, changeId),
    remove: (entries) => removeRecords(table, entries),
    sweep: (source, before) => sweepParts(table, source, before),
  };
}

/** An archive in Table Storage. It connects on first use, and the first drain creates the table. */
export function tableArchive(options: TableArchiveOptions): Archive {
  const rules = { connection: is.required(isConnection.table), tableName: isTableName };
  checkOptions('tableArchive', options, rules);
  const { connection, tableName = 'deadletters' } = options;
  return new Archive(tableStore(new Table(connection, tableName, retryOptions)));
}
