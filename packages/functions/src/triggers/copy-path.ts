import type { Processor, Redelivery } from '@holdfast/recovery';
import { toDelivery, type BusDelivery, type CopySender } from '@holdfast/service-bus';

import { Batch } from './batch';
import type { FunctionContext } from './bindings';
import {
  heldByHost,
  type Invocation,
  type PathResult,
  type ServiceBusPath,
} from './service-bus-path';

/** Runs an invocation's messages side by side, and sends a scheduled copy of each that fails. */
export class CopyPath<Body> implements ServiceBusPath {
  readonly autoCompletes = true;

  constructor(
    private readonly processor: Processor<Body, FunctionContext>,
    private readonly copies: CopySender,
    private readonly concurrency = 16,
  ) {}

  async process(invocation: Invocation): Promise<PathResult> {
    const { processor, copies } = this;
    const { envelopes, route, skewMs, budget, settler } = invocation;
    const batch = new Batch(envelopes.length, this.concurrency);
    let sending: Promise<void> | undefined;
    const redelivery: Redelivery<BusDelivery> = {
      async arrange(later, received) {
        await (sending ??= batch.handlersEnded.then(() => settler.completeFinishedIfSlow()));
        const arranging = copies.rescheduler.arrange(later, received);
        return (await budget.inTime(arranging)) ?? { result: 'not-arranged' };
      },
    };
    const processing = envelopes.map(async ({ lockToken, message }) => {
      const delivery = toDelivery(message, route, skewMs);
      // V8 is many times slower if the spread comes first.
      const received = { delivery, redelivery, slots: batch, ...heldByHost(invocation, lockToken) };
      const outcome = await processor.process(received, { invocation: budget.invocation });
      return { delivery, outcome };
    });
    return { processed: await Promise.all(processing) };
  }

  close(): Promise<void> {
    return this.copies.close();
  }
}
