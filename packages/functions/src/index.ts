export type { FunctionContext } from './triggers/bindings';
export type { ServiceBusRetryConfiguration } from './compat/configuration';
export { MaxRetriesReachedError, MessageExpiredError } from './compat/errors';
export {
  serviceBusQueueWithRetries,
  type ServiceBusQueueRetryFunctionOptions,
  type ServiceBusRetryInvocationContext,
} from './compat/with-retries';
export { handlerShareOf, HostJson, hostJsonAsSettings, readJsonFile } from './host/host-json';
export {
  MAX_SETTLEMENT_BYTES,
  settlementSchema,
  type SettlementSchema,
} from './host/settlement-protocol';
export type {
  ServiceBusQueueOptions,
  ServiceBusTopicOptions,
} from './triggers/service-bus-options';
export { serviceBusQueue, serviceBusTopic } from './triggers/service-bus';
export { storageQueue, type StorageQueueOptions } from './triggers/storage-queue';
export { archiveDeadLetters, type ArchiveDeadLettersOptions } from './timers/archive-dead-letters';
export { monitorHealth, type MonitorHealthOptions } from './timers/monitor-health';
