export type { Handler, HandlerContext, ReceivedMessage, RetryOptions } from '@holdfast/recovery';
export {
  MaxRetriesReachedError,
  MessageExpiredError,
  serviceBusQueue,
  serviceBusQueueWithRetries,
  serviceBusTopic,
  storageQueue,
  type FunctionContext,
  type ServiceBusQueueOptions,
  type ServiceBusQueueRetryFunctionOptions,
  type ServiceBusRetryConfiguration,
  type ServiceBusRetryInvocationContext,
  type ServiceBusTopicOptions,
  type StorageQueueOptions,
} from './index';
