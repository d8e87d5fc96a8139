import type { Redelivery } from './ports';

/**
 * Retries without letting go of the message, which is how a session keeps its order. `wait` says
 * false if the message had to be given up first.
 */
export function inPlace(wait: (delayMs: number) => Promise<boolean>): Redelivery {
  return {
    canPark: true,
    arrange: async ({ delayMs }) => ({ result: 'in-place', untilDue: () => wait(delayMs) }),
  };
}
