export type { Endpoint, QueueConnection } from '@holdfast/connections';
export type {
  Handler,
  HandlerContext,
  ReceivedMessage,
  RetryOptions,
  Worker,
} from '@holdfast/recovery';
export { startQueueWorker, type MessageEncoding, type QueueWorkerOptions } from './index';
