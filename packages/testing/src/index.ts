export * from './broker';
export { manualClock, type ManualClock, type ManualClockOptions } from '@holdfast/rehearsal';
export {
  checkConfiguration,
  type CheckName,
  type ConfigurationOptions,
  type ConfigurationReport,
  type Finding,
} from '@holdfast/rehearsal';
