import { syncBuiltinESMExports } from 'node:module';

import { Activity } from './activity';
import { patchClock } from './clock';
import { Patches } from './patches';
import { Schedule } from './timers';

/** What `startVirtualTime` takes. */
export interface VirtualTimeOptions {
  /** The first `Date.now()`. Default: the real time. */
  startAt?: number;
}

export interface VirtualTime {
  /** Brings real time back. Timers that are still waiting never fire. */
  stop(): void;
}

// HTTP/2 writes, and sockets close, a turn of the event loop after they were told to.
const CALM_TURNS = 2;
// Bytes that nobody reads for this long, in real time, belong to a socket that is paused.
const STALLED_MS = 250;

/**
 * Makes the whole process's clock jump to the next timer whenever every byte that was written to a
 * socket has been read. So real workers, the real SDKs and the local broker play hours in seconds.
 * Time waits for no other process and for no file. Start it before loading what it is to govern.
 */
export function startVirtualTime({ startAt = Date.now() }: VirtualTimeOptions = {}): VirtualTime {
  const real = { setImmediate, setTimeout, now: performance.now.bind(performance) };
  const patches = new Patches();
  const schedule = new Schedule();
  const activity = new Activity(patches);
  patchClock(patches, schedule, startAt);
  syncBuiltinESMExports();

  let isStopped = false;
  let lastProgress = NaN;
  let calmTurns = 0;
  let calmSince = 0;

  function turn(): void {
    if (isStopped) return;
    const { progress, isPending } = activity.look();
    if (progress !== lastProgress) {
      lastProgress = progress;
      calmTurns = 0;
      calmSince = real.now();
    } else if (++calmTurns >= CALM_TURNS) {
      const mustWait = isPending && real.now() - calmSince < STALLED_MS;
      const due = mustWait ? [] : schedule.advance();
      if (due.length === 0) return void real.setTimeout(turn, 1);
      // An immediate each, so that promises settle between them as they do between real timers.
      for (const fire of due) real.setImmediate(fire);
      calmTurns = 0;
    }
    real.setImmediate(turn);
  }
  real.setImmediate(turn);

  return {
    stop() {
      isStopped = true;
      patches.undo();
      syncBuiltinESMExports();
    },
  };
}
