export { addressOf, type Address } from './address';
export {
  ConnectionError,
  isConnection,
  TRANSPORT_TYPES,
  withTransport,
  type Endpoint,
  type QueueConnection,
  type Service,
  type ServiceBusConnection,
  type TableConnection,
  type TransportConnection,
  type TransportOptions,
} from './connection';
export { resolveConnection, settingNames, type ResolvedConnection } from './resolve';
export { expandSettings, readSetting, type Settings } from './settings';
export { isTableName, queueClient, tableClient } from './storage';
export {
  hasStatus,
  odataLiteral,
  Table,
  unlessStatus,
  type Query,
  type Row,
  type OnResponse,
  type RowKeys,
} from './table';
export type { WebProxy } from './transport';
