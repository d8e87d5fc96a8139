import type { Subscription } from '../async/events';
import type { CallContext } from './policy';
import { neverAborted, onAbort } from '../async/signals';

/** A `CallContext` that has passed through a retry policy has its `attempt`. */
export type AttemptContext = CallContext & { readonly attempt?: number };

/**
 * How one call can be cut short. Policies pass this to each other in place of an `AbortSignal`,
 * which on Node 20 takes several times longer to make than a whole guarded call.
 */
export interface Scope {
  readonly canAbort: boolean;
  readonly aborted: boolean;
  /** It was aborted because time ran out, not because the caller lost interest. */
  readonly timedOut: boolean;
  readonly reason: unknown;
  readonly signal: AbortSignal;
  /** Calls `watcher` on abort. Returns nothing if that cannot happen. */
  watch(watcher: () => void): Subscription | undefined;
  contextFor(attempt: number | undefined): AttemptContext;
  /** Tells the timeouts further out whether a call that must not be repeated is under way. */
  setUnrepeatable(isUnderWay: boolean): void;
}

/** The scope of a signal: the caller's, or one that another library's policy derived from `parent`. */
export class SignalScope implements Scope {
  constructor(
    private readonly source?: AbortSignal,
    private readonly parent?: Scope,
  ) {}

  get canAbort(): boolean {
    return this.source !== undefined;
  }

  get aborted(): boolean {
    return this.source !== undefined && this.source.aborted;
  }

  get timedOut(): boolean {
    if (!this.aborted) return false;
    // cockatiel's timeout gives no reason, but nothing else aborts a call that its caller still wants.
    if (this.parent) return this.parent.timedOut || !this.parent.aborted;
    return (this.reason as Error | null)?.name === 'TimeoutError';
  }

  get reason(): unknown {
    return this.source?.reason;
  }

  get signal(): AbortSignal {
    return this.source ?? neverAborted();
  }

  watch(watcher: () => void): Subscription | undefined {
    return this.source && onAbort(this.source, watcher);
  }

  contextFor(attempt: number | undefined): AttemptContext {
    const { signal } = this;
    return attempt === undefined ? { signal } : { signal, attempt };
  }

  setUnrepeatable(isUnderWay: boolean): void {
    this.parent?.setUnrepeatable(isUnderWay);
  }
}

/** The scope of every call that was given no signal. */
export const UNBOUNDED: Scope = new SignalScope();
