import { AsyncLocalStorage } from 'node:async_hooks';

import type { Limiter } from './limiter';

/** The handler run that a guarded call belongs to. */
export interface Caller {
  /** Its message has failed or parked before, so its failures say little about a dependency. */
  readonly hasFailedBefore: boolean;
  /** A try was throttled, which the handler may never see. */
  noteThrottled(): void;
  /** A rate limit adds itself for each call that it accepts. */
  readonly acceptedBy?: Limiter[];
}

// On Node 20 an enabled AsyncLocalStorage triples the cost of every await in the process. So it is on
// only while it matters: for a message that has failed before, and for a while after throttling or a refusal.
const RUNS_TRACKED_AFTER_THROTTLING = 1_000;

let storage: AsyncLocalStorage<Caller> | undefined;
let running = 0;
let runsToTrack = 0;

export const currentCaller = (): Caller | undefined =>
  running > 0 ? storage?.getStore() : undefined;

/** Lets the policies of the next runs find their caller, even if its message is fresh. */
export function trackCallers(): void {
  runsToTrack = RUNS_TRACKED_AFTER_THROTTLING;
}

export function reportThrottled(): void {
  trackCallers();
  currentCaller()?.noteThrottled();
}

/** Runs `work` so that the policies inside it can find `caller`, whether or not they get its signal. */
export function runAs<Result>(caller: Caller, work: () => Promise<Result>): Promise<Result> {
  if (runsToTrack > 0) runsToTrack--;
  else if (!caller.hasFailedBefore) return work();
  running++;
  storage ??= new AsyncLocalStorage();
  return storage.run(caller, work).finally(() => {
    if (--running === 0) storage?.disable();
  });
}
