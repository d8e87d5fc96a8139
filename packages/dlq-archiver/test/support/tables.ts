import { TableClient } from '@azure/data-tables';
import { tableArchive } from '@holdfast/dlq-archiver';
import { startAzurite, startTableProxy } from '@holdfast/test-support';

import { collect } from './fixture';

/** Azurite for the file, and for each test an archive behind a proxy that is as strict as Azure. */
export function useTables() {
  const tables = {};
  let count = 0;
  beforeAll(async () => {
    tables.azurite = await startAzurite();
  });
  afterAll(() => tables.azurite.close());
  beforeEach(async () => {
    tables.proxy = await startTableProxy(tables.azurite.connectionString);
    tables.connection = tables.proxy.connectionString;
    tables.name = `letters${++count}`;
    tables.archive = tableArchive({ connection: tables.connection, tableName: tables.name });
  });
  afterEach(async () => {
    await tables.proxy.close();
    expect(tables.proxy.violations).toEqual([]);
  });
  tables.client = (name = tables.name) =>
    TableClient.fromConnectionString(tables.azurite.connectionString, name, {
      allowInsecureConnection: true,
    });
  tables.rows = (name) => collect(tables.client(name).listEntities());
  tables.edit = (id, columns) => {
    const [partitionKey, key] = id.split('/');
    return tables.client().updateEntity({ partitionKey, rowKey: `e_${key}`, ...columns }, 'Merge');
  };
  return tables;
}
