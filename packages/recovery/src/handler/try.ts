import type { Logger, LoggerOption } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import type { Delivery, Outcome } from '../ports';

/** One try at a message. `extra` is added to the handler's context. */
export interface Try<Extra = unknown> {
  readonly delivery: Delivery;
  readonly lease: Lease;
  readonly logger?: LoggerOption;
  readonly extra?: Extra;
  /** Never rejects. */
  readonly beforeDeadLetter?: (
    attempt: Try,
    outcome: Outcome & { reason: string },
  ) => Promise<void>;
  /** What the `idempotencyKey` option gave, once the try has got that far. */
  ownKey?: string;
  /** What the handler or a layer has set `context.log` to. */
  ownLog?: Logger;
  /** How long it has waited between runs for room in a rate limit. */
  waitedMs?: number;
  /** What `once` threw for a step in doubt, whatever the handler makes of it. */
  stepInDoubt?: unknown;
}
