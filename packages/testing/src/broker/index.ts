export type { AccessRight } from './access';
export type { BrokerErrorCode } from './errors';
export type { Refusal } from './faults';
export type { IdleOptions } from './idle';
export { startLocalBroker, type LocalBroker } from './local-broker';
export type {
  BrokerTier,
  LocalBrokerOptions,
  LocalQueueOptions,
  LocalSubscriptionOptions,
  LocalTopicOptions,
} from './options';
export type { BrokerStats } from './stats';
export type { EntityCounts } from './store/counts';
export type { LocalDeadLetter, LocalMessage } from './test-messages';
