export type { Endpoint, QueueConnection } from '@holdfast/connections';
export type {
  DeadLetterEvent,
  Handler,
  HandlerContext,
  Middleware,
  ReceivedMessage,
  RetryOptions,
  Worker,
  WorkerStatus,
} from '@holdfast/recovery';
export { startQueueWorker, type MessageEncoding, type QueueWorkerOptions } from './index';
