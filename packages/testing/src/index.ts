export * from './broker';
export { manualClock, type ManualClock, type ManualClockOptions } from '@holdfast/rehearsal';
