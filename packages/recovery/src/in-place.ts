import type { History } from './decision/action';
import type { Redelivery } from './ports';

/**
 * Retries without letting go of the message, which is how a session keeps its order. `wait` says
 * false if the message had to be given up first.
 */
export function inPlace(wait: (delayMs: number, next: History) => Promise<boolean>): Redelivery {
  return {
    arrange: async ({ delayMs, next }) => ({
      result: 'in-place',
      untilDue: () => wait(delayMs, next),
    }),
  };
}
