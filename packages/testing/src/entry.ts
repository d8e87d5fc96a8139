export {
  startLocalBroker,
  type AccessRight,
  type BrokerErrorCode,
  type BrokerStats,
  type BrokerTier,
  type EntityCounts,
  type LocalBroker,
  type LocalBrokerOptions,
  type LocalQueueOptions,
  type LocalSubscriptionOptions,
  type LocalTopicOptions,
  type Refusal,
} from './index';
export { manualClock, type ManualClock, type ManualClockOptions } from './index';
export {
  checkConfiguration,
  type CheckName,
  type ConfigurationOptions,
  type ConfigurationReport,
  type Finding,
} from './index';
