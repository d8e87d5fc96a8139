export { manualClock, type ManualClock, type ManualClockOptions } from './index';
