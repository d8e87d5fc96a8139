export type { AccessRight } from './access';
export type { BrokerErrorCode } from './errors';
export type { Refusal } from './faults';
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
