// A call that must not be repeated has to be known to the retries around it and inside it, whether
// or not anyone passes a signal on. They find each other through the asynchronous context.
import { AsyncLocalStorage } from 'node:async_hooks';

import { HoldfastError } from '../errors';

interface Frame {
  calls?: UnrepeatableCalls;
  isUnrepeatable?: boolean;
}

// On Node 20 it slows every await, so only a process that makes such calls has one.
let frames: AsyncLocalStorage<Frame> | undefined;

function runIn(frame: Frame, work: () => unknown): Promise<unknown> {
  frames ??= new AsyncLocalStorage();
  const running = frames.run(frame, async () => work());
  return running.finally(() => {
    // A timer that the work leaves behind keeps its context, but is no longer part of it.
    frame.calls = frame.isUnrepeatable = undefined;
  });
}

class CallRefusedError extends HoldfastError {
  override name = 'AbortError';
  readonly isStepBlockedError = true;
}

/** Counts the unrepeatable calls made by one try at something that may be tried again. */
export class UnrepeatableCalls {
  /** Under way, or failed in a way that leaves doubt. */
  unresolved = 0;
  succeeded = 0;
  private isGivenUp = false;
  private parent: UnrepeatableCalls | undefined;

  /** `mayStart` is asked before each call. */
  constructor(private readonly mayStart: () => boolean = () => true) {}

  /** Counts the calls that `work` makes. They also count for whatever is around it. */
  run(work: () => unknown): Promise<unknown> {
    this.parent = currentUnrepeatableCalls();
    return runIn({ calls: this, isUnrepeatable: isInUnrepeatableCall() }, work);
  }

  /** Work that ignores its signal may go on beside the next try. It can start no more calls. */
  giveUp(): void {
    this.isGivenUp = true;
  }

  /** Throws if the call must not be made. */
  start(): void {
    if (this.isGivenUp || !this.mayStart())
      throw new CallRefusedError('The call was not made, because its caller was told to stop.');
    this.parent?.start();
    this.unresolved++;
  }

  resolve(hasSucceeded: boolean): void {
    this.unresolved--;
    if (hasSucceeded) this.succeeded++;
    this.parent?.resolve(hasSucceeded);
  }
}

/** The calls of code that nothing counts, such as a handler that began before any were expected. */
export const uncountedCalls = new UnrepeatableCalls();

export function expectUnrepeatableCalls(): void {
  frames ??= new AsyncLocalStorage();
}

export const areUnrepeatableCallsExpected = (): boolean => frames !== undefined;

/** Where to count a call that is made here. Inside another one, that one answers for it. */
export function currentUnrepeatableCalls(): UnrepeatableCalls | undefined {
  const frame = frames?.getStore();
  return frame ? frame.calls : uncountedCalls;
}

/** Runs `work` so that no retry inside it repeats what may have taken effect. */
export const runUnrepeatable = (work: () => unknown): Promise<unknown> =>
  runIn({ isUnrepeatable: true }, work);

export const isInUnrepeatableCall = (): boolean => frames?.getStore()?.isUnrepeatable === true;

/** Returns a way to ask, from any context, whether the code here is in an unrepeatable call or has one unresolved. */
export function watchUnrepeatableCalls(): () => boolean {
  const frame = frames?.getStore();
  return () => frame?.isUnrepeatable === true || (frame?.calls?.unresolved ?? 0) > 0;
}
