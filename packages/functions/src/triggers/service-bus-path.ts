import type { Outcome, Received } from '@holdfast/recovery';
import type { BusDelivery, Route } from '@holdfast/service-bus';

import type { Envelope } from '../host/envelope';
import { isLockLost, type HostSettler } from '../host/host-settler';
import type { InvocationBudget } from '../host/invocation-budget';
import type { SettlementClient } from '../host/settlement-client';

/** What the messages of one invocation share. */
export interface Invocation {
  envelopes: Envelope[];
  route: Route;
  skewMs: number;
  /** When their lock ends unless it is renewed, by the monotonic clock. */
  lockEndsAt: number;
  budget: InvocationBudget;
  settler: HostSettler;
  client: SettlementClient;
}

/** A message of an invocation, and what became of it. */
export interface Processed {
  delivery: BusDelivery;
  outcome: Outcome;
}

export interface PathResult {
  processed: Processed[];
  /** Those that are given back go with their session, so the invocation must succeed. */
  isReleased?: boolean;
}

/** How a trigger's messages come to their next try: as copies, or in place in a session. */
export interface ServiceBusPath {
  /** Whether the host completes what an invocation that succeeds has left unsettled. */
  readonly autoCompletes: boolean;
  process(invocation: Invocation): Promise<PathResult>;
  /** Called last, when the invocation is to fail so that these messages are abandoned. */
  beforeFailing?(invocation: Invocation, returned: Processed[]): Promise<void>;
  close(): Promise<void>;
}

/** The parts of `Received` that the host supplies on either path. */
export function heldByHost(
  { budget, settler }: Invocation,
  lockToken: string,
): Pick<Received, 'lease' | 'logger' | 'settle' | 'isLockLost'> {
  return {
    lease: budget.lease.child(),
    logger: budget.logger,
    settle: (settlement) => settler.settle(lockToken, settlement),
    isLockLost,
  };
}
