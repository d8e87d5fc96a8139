export type { Endpoint, ServiceBusConnection } from '@holdfast/connections';
export type {
  DeadLetterReason,
  Handler,
  HandlerContext,
  ReceivedMessage,
  RetryOptions,
  Worker,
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
