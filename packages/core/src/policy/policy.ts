/** What a policy hands to the function that it guards. */
export interface CallContext {
  /** Aborts when the caller cancels or a timeout ends the call. */
  readonly signal: AbortSignal;
}

/** Guards a call. `Substitute` is what it may return in place of the call's own result. */
export interface Policy<Context extends CallContext = CallContext, Substitute = never> {
  execute<Result>(
    call: (context: Context) => Result | PromiseLike<Result>,
    signal?: AbortSignal,
  ): Promise<Result | Substitute>;
}
