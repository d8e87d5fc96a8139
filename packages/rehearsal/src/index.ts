export {
  holdManualClock,
  manualClock,
  type ManualClock,
  type ManualClockOptions,
} from './clocks/manual-clock';
export { VirtualClock } from './clocks/virtual-clock';
export {
  checkConfiguration,
  type ConfigurationOptions,
  type ConfigurationReport,
} from './doctor/check-configuration';
export { memoryCircuitStore } from './outage/memory-store';
export type { Outage, RehearsalOptions } from './outage/options';
export { seededRandom } from './outage/random';
export { TokenBucket } from './outage/token-bucket';
export type { RehearsalFigures, RehearsalSample } from './outage/simulation';
export { rehearse, type Rehearsal } from './outage/rehearse';
export type { CheckName, Finding } from './doctor/finding';
