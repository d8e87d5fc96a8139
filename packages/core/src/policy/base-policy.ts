import { systemClock, type Clock } from '../async/clock';
import { Emitter, type Event } from '../async/events';
import { is, optionError } from '../options';
import { currentOwner, type KeyTag } from './owner';
import type { CallContext, Policy } from './policy';
import { SignalScope, UNBOUNDED, type Scope } from './scope';
import { invoke, type Call, type Step } from './step';

/** A guarded call succeeded after `duration` milliseconds. */
export interface SuccessEvent {
  duration: number;
}

/** A guarded call failed after `duration` milliseconds. */
export interface FailureEvent {
  duration: number;
  /** Whether it is a kind of failure that the policy acts on. */
  handled: boolean;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- cockatiel 3 needs Error, 4 gives unknown
  reason: { error: any };
}

/** What a policy takes for a failure, and which failures it acts on. */
export interface FailureFilter {
  /** The failure that a resolved value amounts to, if any. */
  failureIn?(value: unknown): Error | undefined;
  handles(error: unknown, scope: Scope): boolean;
}

/** What all our policies share. Its shape is that of cockatiel's `IPolicy`. */
export abstract class BasePolicy<
  Context extends CallContext = CallContext,
  Substitute = never,
> implements Policy<Context, Substitute> {
  /** Exists only as a type, for cockatiel's `wrap`. */
  declare readonly _altReturn: Substitute;

  private readonly successes = new Emitter<SuccessEvent>();
  private readonly failures = new Emitter<FailureEvent>();
  private readonly ownedBy = currentOwner();
  private start: Step | undefined;

  /** A call that this policy let through has succeeded. */
  readonly onSuccess: Event<SuccessEvent> = this.successes.on;
  /** A call that this policy let through has failed. */
  readonly onFailure: Event<FailureEvent> = this.failures.on;

  constructor(protected readonly clock: Clock = systemClock) {
    this.ownedBy?.adopt(this);
  }

  /**
   * For `keyed`: a new policy would do as well as this one. It is false while the policy remembers
   * something that matters, such as an open circuit or a limit's recent starts. `keyed` itself
   * counts the calls that have not returned.
   * @internal
   */
  get isIdle(): boolean {
    return true;
  }

  /**
   * `keyed` has forgotten this policy, so it lets go of its timers and its store. It must still
   * work if someone has kept it.
   * @internal
   */
  retire(): void {}

  /**
   * Goes into each telemetry event as `keyed`, so that metrics can leave the key out.
   * @internal
   */
  protected get keyTag(): KeyTag | undefined {
    return this.ownedBy?.tag;
  }

  /**
   * For `compose`: this policy around `next`. Linking is done once, so that a call pays nothing for it.
   * @internal
   */
  abstract link(next: Step): Step;

  /**
   * As `link`, and where `keyed` can see the calls.
   * @internal
   */
  around(next: Step): Step {
    const step = this.link(next);
    return this.ownedBy ? this.ownedBy.track(this, step) : step;
  }

  /** Runs `call` under this policy. Aborting `signal` ends any wait, and reaches the call. */
  execute<Result>(
    call: (context: Context) => Result | PromiseLike<Result>,
    signal?: AbortSignal,
  ): Promise<Result | Substitute> {
    if (typeof call !== 'function')
      return Promise.reject(optionError('execute', 'the call', is.function.must, call));
    if (signal && typeof signal.addEventListener !== 'function')
      return Promise.reject(optionError('execute', 'signal', is.signal.must, signal));
    if (signal?.aborted) return Promise.reject(signal.reason);

    this.start ??= this.around(invoke);
    const scope = signal ? new SignalScope(signal) : UNBOUNDED;
    return this.start(call as Call, scope, undefined) as Promise<Result>;
  }

  /**
   * Reports the results of `step` to `onSuccess` and `onFailure`, when they have listeners.
   * @internal
   */
  protected observed(step: Step, filter?: FailureFilter): Step {
    const reporting: Step = async (call, scope, attempt) => {
      const startedAt = this.clock.monotonic();
      const elapsedMs = (): number => this.clock.monotonic() - startedAt;
      try {
        const value = await step(call, scope, attempt);
        const failure = filter?.failureIn?.(value);
        if (failure) throw failure;
        this.successes.emit({ duration: elapsedMs() });
        return value;
      } catch (error) {
        const handled = filter?.handles(error, scope) ?? false;
        this.failures.emit({ duration: elapsedMs(), handled, reason: { error } });
        throw error;
      }
    };
    return (call, scope, attempt) =>
      this.successes.hasListeners || this.failures.hasListeners
        ? reporting(call, scope, attempt)
        : step(call, scope, attempt);
  }
}
