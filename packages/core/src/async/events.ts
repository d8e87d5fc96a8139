import { describeError } from '../text/error-text';

/** Ends a subscription. */
export interface Subscription {
  dispose(): void;
}

/** Call it with a listener to subscribe. */
export type Event<Data> = (listener: (data: Data) => unknown) => Subscription;

function warnOfListener(error: unknown): void {
  process.emitWarning(
    `A listener failed and was ignored: ${describeError(error).message}`,
    'HoldfastWarning',
  );
}

/** Calls someone else's code so that neither a throw nor a rejection can change our outcome. */
export function notify<Data>(listener: (data: Data) => unknown, data: Data): void {
  try {
    const result = listener(data);
    if (result !== undefined) Promise.resolve(result).catch(warnOfListener);
  } catch (error) {
    warnOfListener(error);
  }
}

export class Emitter<Data> {
  // Replaced, never changed, so that a listener may unsubscribe while an event is going out.
  private entries: readonly { listener: (data: Data) => unknown }[] = [];

  /** Lets a hot path skip building an event that nobody hears. */
  get hasListeners(): boolean {
    return this.entries.length > 0;
  }

  readonly on: Event<Data> = (listener) => {
    const entry = { listener };
    this.entries = [...this.entries, entry];
    return {
      dispose: () => {
        this.entries = this.entries.filter((other) => other !== entry);
      },
    };
  };

  emit(data: Data): void {
    for (const { listener } of this.entries) notify(listener, data);
  }
}
