import { describeError, HoldfastError, waitAtMost } from '@holdfast/core';

import type { Outcome } from '../ports';
import { logAbout } from '../report';
import { bodyFor } from './call-handler';
import type { HandlerOptions } from './handler';
import type { Try } from './try';

const LONGEST_WAIT_MS = 10_000;
// What can be spared of the time to settle, once a shutdown or a time limit has come.
const SHORTEST_WAIT_MS = 500;

/** Calls `onDeadLetter`. Its failure or slowness is logged, and stops nothing. */
export async function beforeDeadLetter<Body>(
  options: Omit<HandlerOptions<Body>, 'handler' | 'use'>,
  attempt: Try,
  outcome: Outcome & { reason: string },
): Promise<void> {
  const { delivery, lease } = attempt;
  const { reason } = outcome;
  let hasEnded = false;

  // Anew, since the handler may have changed its own, or never have run.
  const readAnew = async (): Promise<Body> => bodyFor(options, attempt);

  async function call(): Promise<void> {
    try {
      const read = await readAnew().then(
        (body) => ({ body }),
        () => ({}),
      );
      const error = outcome.thrown ?? new HoldfastError(outcome.error?.message ?? reason);
      const message = delivery.view();
      const event = { reason, error, ...read, message, attempt: delivery.history.attempt };
      await options.onDeadLetter?.(event);
    } catch (error) {
      logAbout(attempt, 'error', { reason, error: describeError(error) }, 'onDeadLetter failed');
    }
    hasEnded = true;
  }

  const spareMs = lease.endedBy ? 0 : Math.min(lease.longestQueueingMs(), LONGEST_WAIT_MS);
  // A shutdown or a time limit that comes meanwhile ends the wait too.
  const calling = lease.waitFor(call()).catch(() => {});
  await waitAtMost(Math.max(spareMs, SHORTEST_WAIT_MS), calling, lease.clock);
  if (!hasEnded)
    logAbout(attempt, 'error', { reason }, 'onDeadLetter is slow, and was not awaited');
}
