import type { TableClient, TableServiceClientOptions } from '@azure/data-tables';
import type { QueueClient, QueueServiceClient, StoragePipelineOptions } from '@azure/storage-queue';
import { is } from '@holdfast/core';

import type { QueueConnection, TableConnection } from './connection';
import { resolveConnection } from './resolve';
import type { Settings } from './settings';

export const isTableName = is.rule(
  '3 to 63 letters and digits, starting with a letter',
  (value) => typeof value === 'string' && /^[a-z][a-z\d]{2,62}$/i.test(value),
);

/** A client for one table. A user's own client already names its table, so `tableName` is then unused. */
export function tableClient(
  connection: TableConnection,
  tableName: string,
  { settings, ...options }: TableServiceClientOptions & { settings?: Settings } = {},
): TableClient {
  const resolved = resolveConnection(connection, 'table', settings);
  if (resolved.type === 'client') return resolved.client as TableClient;
  const { TableClient } = require('@azure/data-tables') as typeof import('@azure/data-tables');
  return resolved.type === 'string'
    ? TableClient.fromConnectionString(resolved.text, tableName, {
        allowInsecureConnection: resolved.usesHttp,
        ...options,
      })
    : new TableClient(resolved.endpoint, tableName, resolved.credential(), options);
}

export function queueClient(
  connection: QueueConnection,
  queueName: string,
  { settings, ...options }: StoragePipelineOptions & { settings?: Settings } = {},
): QueueClient {
  const resolved = resolveConnection(connection, 'queue', settings);
  if (resolved.type === 'client')
    return (resolved.client as QueueServiceClient).getQueueClient(queueName);
  const { QueueServiceClient } =
    require('@azure/storage-queue') as typeof import('@azure/storage-queue');
  const service =
    resolved.type === 'string'
      ? QueueServiceClient.fromConnectionString(resolved.text, options)
      : new QueueServiceClient(resolved.endpoint, resolved.credential(), options);
  return service.getQueueClient(queueName);
}
