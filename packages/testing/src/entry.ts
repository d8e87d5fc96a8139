export {
  startLocalBroker,
  type AccessRight,
  type BrokerErrorCode,
  type BrokerStats,
  type BrokerTier,
  type EntityCounts,
  type IdleOptions,
  type LocalBroker,
  type LocalBrokerOptions,
  type LocalDeadLetter,
  type LocalMessage,
  type LocalQueueOptions,
  type LocalSubscriptionOptions,
  type LocalTopicOptions,
  type Refusal,
} from './index';
export { manualClock, type ManualClock, type ManualClockOptions } from './index';
export {
  checkConfiguration,
  rehearse,
  type CheckName,
  type ConfigurationOptions,
  type ConfigurationReport,
  type Finding,
  type Outage,
  type Rehearsal,
  type RehearsalFigures,
  type RehearsalOptions,
  type RehearsalSample,
} from './index';
export {
  startTestHost,
  type HostInvocation,
  type HostLog,
  type TestHost,
  type TestHostOptions,
} from './index';
export { startVirtualTime, type VirtualTime, type VirtualTimeOptions } from './index';
