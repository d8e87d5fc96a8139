export { manualClock, type ManualClock, type ManualClockOptions } from './clocks/manual-clock';
export {
  checkConfiguration,
  type ConfigurationOptions,
  type ConfigurationReport,
} from './doctor/check-configuration';
export { memoryCircuitStore } from './outage/memory-store';
export type { Outage, RehearsalOptions } from './outage/options';
export type { RehearsalFigures, RehearsalSample } from './outage/simulation';
export { rehearse, type Rehearsal } from './outage/rehearse';
export type { CheckName, Finding } from './doctor/finding';
