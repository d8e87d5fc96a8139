// `keyed` owns the policies that are made while its factory runs, wherever they end up. One that was
// made earlier, such as a limit for all keys, is shared: it neither holds a key back nor goes with it.
import type { Step } from './step';

/** What `keyed` asks of a policy before it forgets it, and tells it after. */
export interface Evictable {
  readonly isIdle: boolean;
  retire(): void;
}

/** Marks the telemetry of a policy that belongs to a key. */
export interface KeyTag {
  readonly key: string | number;
  /** For metrics, in place of the policy's own name, which may hold the key. */
  readonly metricName: string;
}

/** One key of a `keyed`. */
export interface PolicyOwner {
  readonly tag: KeyTag;
  adopt(policy: Evictable): void;
  /** `step`, made known to the owner for as long as a call is in it. */
  track(policy: Evictable, step: Step): Step;
}

let current: PolicyOwner | undefined;

export const currentOwner = (): PolicyOwner | undefined => current;

/** Gives `owner` every policy that `make` constructs. */
export function ownedBy<Made>(owner: PolicyOwner, make: () => Made): Made {
  const outer = current;
  current = owner;
  try {
    return make();
  } finally {
    current = outer;
  }
}
