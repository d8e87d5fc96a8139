export type { FunctionContext } from './bindings';
export type { ServiceBusRetryConfiguration } from './compat/configuration';
export { MaxRetriesReachedError, MessageExpiredError } from './compat/errors';
export {
  serviceBusQueueWithRetries,
  type ServiceBusQueueRetryFunctionOptions,
  type ServiceBusRetryInvocationContext,
} from './compat/with-retries';
export type { ServiceBusQueueOptions, ServiceBusTopicOptions } from './service-bus/options';
export { serviceBusQueue, serviceBusTopic } from './service-bus/triggers';
export { storageQueue, type StorageQueueOptions } from './storage-queue';
export { archiveDeadLetters, type ArchiveDeadLettersOptions } from './timers/archive-dead-letters';
export { monitorHealth, type MonitorHealthOptions } from './timers/monitor-health';
