import { syncBuiltinESMExports } from 'node:module';

import { checkOptions, HoldfastError, is, optionError } from '@holdfast/core';

import { Activity } from './activity';
import { patchClock } from './clock';
import { Driver } from './driver';
import { Patches } from './patches';
import { Schedule } from './timers';

/** What `startVirtualTime` takes. */
export interface VirtualTimeOptions {
  /** The first `Date.now()`. Default: the present, plus what earlier tests of this file have skipped. */
  startAt?: number;
}

/** The time of the whole process, while it is virtual. */
export interface VirtualTime {
  /** Runs everything for `ms`, jumping to the next timer whenever no work is in flight. */
  advance(ms: number): Promise<void>;
  /** Brings real time back. Timers that are still waiting never fire. */
  stop(): void;
}

let running: Driver | undefined;
// A breaker made at module level outlives a test, and must not see time run backwards in the next.
let aheadMs = 0;

/** What moves virtual time, if it has been started. */
export const virtualTimeDriver = (): Driver | undefined => running;

/**
 * Takes over `Date`, `performance.now` and the timers, so that a test can skip hours in a second.
 * Outside `advance` and `broker.idle`, time passes at its usual pace.
 * Start it before the broker and the worker, since a timer that is already set stays real.
 */
export function startVirtualTime(options: VirtualTimeOptions = {}): VirtualTime {
  checkOptions('startVirtualTime', options, { startAt: is.integer(0) });
  if (running) {
    throw new HoldfastError(
      'startVirtualTime: virtual time is already running, and belongs to the whole process. Stop it first.',
    );
  }
  // The fake timers of Jest, Vitest and Sinon have this property.
  if ('clock' in setTimeout)
    throw new HoldfastError("startVirtualTime: turn off the test runner's fake timers first.");

  const real = {
    setImmediate: setImmediate.bind(undefined),
    setTimeout: setTimeout.bind(undefined),
    now: performance.now.bind(performance),
  };
  const patches = new Patches();
  const schedule = new Schedule();
  const driver = (running = new Driver(schedule, new Activity(patches), real));
  patchClock(patches, schedule, {
    wall: options.startAt ?? Date.now() + aheadMs,
    monotonic: Math.ceil(real.now()) + aheadMs,
  });
  syncBuiltinESMExports();

  return {
    async advance(ms) {
      if (typeof ms !== 'number' || !(ms >= 0))
        throw optionError('time.advance', 'ms', 'a number of at least 0', ms);
      await driver.skip(Math.ceil(ms));
    },
    stop() {
      if (running !== driver) return;
      running = undefined;
      aheadMs = Math.max(aheadMs, Math.ceil(performance.now() - real.now()));
      driver.stop();
      patches.undo();
      syncBuiltinESMExports();
    },
  };
}
