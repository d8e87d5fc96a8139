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
  /** The signal that was passed to `execute`, which tells whose call this is. */
  readonly callersSignal: AbortSignal | undefined;
  /** Calls `watcher` on abort. Returns nothing if that cannot happen. */
  watch(watcher: () => void): Subscription | undefined;
  contextFor(attempt: number | undefined): AttemptContext;
  /** Tells this scope and those around it that a call which must not be repeated is in doubt. */
  noteUnknownOutcome(error: Error): void;
}

const unknownOutcomes = new WeakMap<AbortSignal, Error>();

/**
 * The `OutcomeUnknownError` of a call that was given this signal, if there has been one. When an
 * abort cuts such a call short, it is known here by the time that `abort()` returns.
 */
export function unknownOutcomeUnder(signal: AbortSignal | undefined): Error | undefined {
  return signal && unknownOutcomes.get(signal);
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

  get callersSignal(): AbortSignal | undefined {
    return this.parent ? this.parent.callersSignal : this.source;
  }

  watch(watcher: () => void): Subscription | undefined {
    return this.source && onAbort(this.source, watcher);
  }

  contextFor(attempt: number | undefined): AttemptContext {
    const { signal } = this;
    return attempt === undefined ? { signal } : { signal, attempt };
  }

  noteUnknownOutcome(error: Error): void {
    if (this.source) unknownOutcomes.set(this.source, error);
    this.parent?.noteUnknownOutcome(error);
  }
}

/** The scope of every call that was given no signal. */
export const UNBOUNDED: Scope = new SignalScope();
