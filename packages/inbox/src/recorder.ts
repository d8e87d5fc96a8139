import { describeError, log, sleep, type LoggerOption } from '@holdfast/core';

import type { Claim, Standing } from './claim';
import { UnreadableStepError } from './errors';
import type { InboxSettings } from './settings';

const FIRST_DELAY_MS = 50;
const LONGEST_DELAY_MS = 5_000;
const KEEP_TRYING_MS = 3_600_000;
const MAX_OVERDUE = 1_000;

/**
 * Writes how runs ended, and keeps trying through an outage of the store. Each record that it gives
 * up on leaves a step in doubt, for a person to look into.
 */
export class Recorder {
  /** The last failure of each write that is still being tried, by step id. */
  private readonly overdue = new Map<string, unknown>();

  constructor(private readonly settings: InboxSettings) {}

  /** Throws while the store lacks what we know of this step, or of too many others. */
  throwIfBehind(id: string): void {
    if (this.overdue.has(id)) throw this.overdue.get(id);
    if (this.overdue.size >= MAX_OVERDUE) throw this.overdue.values().next().value;
  }

  /** Resolves, when it is over, to whether the record was written. */
  async record(
    claim: Claim,
    standing: Standing,
    logger: LoggerOption | undefined,
  ): Promise<boolean> {
    const { background, leaseMs } = this.settings;
    const giveUpAt = background.monotonic() + KEEP_TRYING_MS;
    const longestMs = Math.min(LONGEST_DELAY_MS, leaseMs / 10);
    try {
      for (let delayMs = 0; ; delayMs = Math.min(delayMs * 2 || FIRST_DELAY_MS, longestMs)) {
        try {
          return (await claim.write(standing)).isOurs;
        } catch (error) {
          if (error instanceof UnreadableStepError) return false;
          if (background.monotonic() >= giveUpAt) throw error;
          this.overdue.set(claim.run.id, error);
        }
        if (delayMs > 0) await sleep(delayMs, undefined, background);
      }
    } catch (error) {
      const fields = { step: claim.run.name, stepId: claim.run.id, error: describeError(error) };
      log(
        logger,
        'error',
        fields,
        'The end of a step could not be recorded, so it may be in doubt',
      );
      return false;
    } finally {
      this.overdue.delete(claim.run.id);
    }
  }
}
