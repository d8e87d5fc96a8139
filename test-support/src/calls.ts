/** A connection that was never made: transient, and known to have had no effect. */
export const refusedConnection = (): Error =>
  Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' });

/** A connection lost in mid-call: transient, and it may have taken effect. */
export const lostConnection = (): Error =>
  Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' });

/** A call that never ends, and ignores its signal. */
export const hang = (): Promise<never> => new Promise(() => {});

/** A call that ends only by rejecting with its signal's reason, as fetch does. */
export const untilAborted = ({ signal }: { signal: AbortSignal }): Promise<never> =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

/** A promise that the test settles. */
export function deferred<Value = unknown>() {
  let resolve!: (value?: Value) => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<Value | undefined>((...settlers) => ([resolve, reject] = settlers));
  return { promise, resolve, reject };
}

/** Resolves to what the promise rejects with, and rejects if it resolves. */
export const failureOf = (promise: Promise<unknown>): Promise<unknown> =>
  promise.then(
    () => Promise.reject(new Error('Expected a rejection.')),
    (error: unknown) => error,
  );
