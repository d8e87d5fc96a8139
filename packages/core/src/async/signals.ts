import { notify, type Subscription } from './events';

let never: AbortSignal | undefined;

/**
 * A signal that never aborts, shared because a new one costs more than a whole guarded call.
 * Nothing piles up on it: it drops listeners, and `AbortSignal.any` keeps no link to a signal
 * that was itself combined from none.
 */
export function neverAborted(): AbortSignal {
  return (never ??= Object.defineProperty(AbortSignal.any([]), 'addEventListener', {
    value: () => {},
  }));
}

class Watchers extends Set<() => void> {
  readonly notifyAll = (): void => this.forEach((watcher) => notify(watcher, undefined));
}

const watchersOf = new WeakMap<AbortSignal, Watchers>();

/**
 * Calls `watcher` when the signal aborts. All watchers of a signal share one listener, because
 * Node warns at eleven and takes longer to add each than the one before.
 */
export function onAbort(signal: AbortSignal, watcher: () => void): Subscription {
  const watchers = watchersOf.get(signal) ?? new Watchers();
  if (watchers.size === 0) {
    watchersOf.set(signal, watchers);
    signal.addEventListener('abort', watchers.notifyAll);
  }
  watchers.add(watcher);
  return {
    dispose() {
      watchers.delete(watcher);
      if (watchers.size === 0) signal.removeEventListener('abort', watchers.notifyAll);
    },
  };
}
