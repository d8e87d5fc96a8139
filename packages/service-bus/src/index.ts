export { clockSkewMs } from './clock-skew';
export { bodyForKey, isSentAsBytes, withBodyBytes } from './codec/body';
export { idText, type BrokerMessage, type MessageContent } from './codec/message';
export { fromSdk, receiverOptions, type SdkMessage } from './codec/sdk';
export { decodeMessage, encodeMessage } from './codec/wire';
export {
  copyOf,
  readCounters,
  readStamp,
  sourceOfCounters,
  stampProperties,
  type Counters,
} from './copies/counters';
export { declaredBodyOf, toDelivery, viewOf, type BusDelivery, type Route } from './delivery';
export { isoDurationMs } from './iso-duration';
export { hasCode, isLockLost } from './errors';
export { CopySender } from './copies/copy-sender';
export { Outbox } from './copies/outbox';
export { DeadLetterCounter } from './dead-letters/counter';
export { DeadLetterQueues, type DeadLetterReceiver } from './dead-letters/queues';
export { peekPages, sequenceOf, type Peeker } from './dead-letters/peek';
export { brokerIdentity, Rescheduler } from './copies/rescheduler';
export { deadLetterFields, settle, type DeadLetterFields } from './settlement';
export { leaseServiceBus, serviceBusAdmin, type ServiceBusLease } from './sdk/client';
export { decodeAny } from './sdk/decode';
export { plainValue } from './sdk/encoded';
export { encodeMap, rhea } from './sdk/rhea';
export { keepWireBytes, wireBytesOf } from './sdk/wire-bytes';
export { receiveBatch } from './sdk/receive';
export { noteSessionOf } from './sessions/note';
export { NoteStore } from './sessions/note-store';
export { SessionProcessor } from './sessions/session-processor';
export {
  requireCopyQueue,
  sourceOf,
  sourceRules,
  subscriptionAt,
  type Source,
  type SourceOptions,
} from './source';
export {
  deadLetter,
  reschedule,
  type DeadLetterOptions,
  type RescheduleOptions,
  type RescheduleResult,
} from './own-receiver';
export type { WorkerOptions } from './worker/options';
export { startWorker } from './worker/start-worker';
