import { systemClock, type Clock } from './clock';

/** The time and the randomness that delivery, drain and replay use, so that a test can supply both. */
export interface Runtime {
  readonly clock: Clock;
  /** A number from 0 up to 1. */
  random(): number;
}

export const systemRuntime: Runtime = { clock: systemClock, random: () => Math.random() };
