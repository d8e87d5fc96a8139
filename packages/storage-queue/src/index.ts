export { expiryOf, toQueueDelivery, type QueueDelivery, type QueueMessage } from './delivery';
export { poison } from './poison';
export { QueueRetries, type Retriable } from './retries';
export { checkedQueueName, poisonQueueOf } from './names';
export { isReceiptStale, StorageQueue, type Receipt } from './queue';
export { settingsWithin } from './stretch';
export {
  decodeText,
  encodeText,
  readContent,
  withTrailerAfterBody,
  withTrailerAfterText,
  type MessageContent,
  type MessageEncoding,
} from './text';
export { splitTrailer, type Trailer } from './trailer';
export type { QueueWorkerOptions } from './options';
export { startQueueWorker } from './worker';
export { PoisonQueueReader } from './dead-letters';
