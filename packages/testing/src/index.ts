export * from './broker';
export { manualClock, type ManualClock, type ManualClockOptions } from '@holdfast/rehearsal';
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
} from '@holdfast/rehearsal';
export * from './host';
export { startVirtualTime, type VirtualTime, type VirtualTimeOptions } from './virtual-time';
