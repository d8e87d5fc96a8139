export {
  ConnectionError,
  isConnection,
  type Endpoint,
  type QueueConnection,
  type ServiceBusConnection,
  type TableConnection,
} from './connection';
export { resolveConnection, type ResolvedConnection } from './resolve';
export { expandSettings, readSetting, type Settings } from './settings';
export { isTableName, queueClient, tableClient } from './storage';
export {
  hasStatus,
  odataLiteral,
  Table,
  unlessStatus,
  type Query,
  type Row,
  type RowKeys,
} from './table';
