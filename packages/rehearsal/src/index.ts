export { manualClock, type ManualClock, type ManualClockOptions } from './manual-clock';
export {
  checkConfiguration,
  type ConfigurationOptions,
  type ConfigurationReport,
} from './doctor/check-configuration';
export type { CheckName, Finding } from './doctor/finding';
