export type { Endpoint, ServiceBusConnection } from '@holdfast/connections';
export type {
  DeadLetterEvent,
  DeadLetterReason,
  Handler,
  HandlerContext,
  Middleware,
  ReceivedMessage,
  RetryOptions,
  Worker,
  WorkerStatus,
} from '@holdfast/recovery';
export {
  deadLetter,
  reschedule,
  startWorker,
  type DeadLetterOptions,
  type RescheduleOptions,
  type RescheduleResult,
  type WorkerOptions,
} from './index';
