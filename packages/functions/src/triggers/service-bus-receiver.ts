import type { InvocationContext } from '@azure/functions';
import { errorLine, HoldfastError, type Runtime } from '@holdfast/core';
import {
  inPlace,
  isGivenBack,
  LockKeeper,
  Processor,
  type Lease,
  type Outcome,
  type Received,
  type Redelivery,
} from '@holdfast/recovery';
import { toDelivery, type BusDelivery, type CopySender, type Route } from '@holdfast/service-bus';

import type { Envelope } from '../host/envelope';
import type { HostJson } from '../host/host-json';
import { HostSettler, isLockLost } from '../host/host-settler';
import { InvocationBudget } from '../host/invocation-budget';
import { lockTimeOf } from '../host/lock-time';
import { SettlementClient } from '../host/settlement-client';
import { Batch } from './batch';
import { resultOf, withFreshOutputs, type FunctionContext } from './bindings';
import type { ServiceBusTriggerOptions } from './service-bus-options';
import { SessionWait } from './session-wait';

const LAPSE_MARGIN_MS = 500;

/** A message of an invocation, and what became of it. */
export interface Processed {
  delivery: BusDelivery;
  outcome: Outcome;
}

/** What the messages of one invocation share. */
interface Invocation {
  envelopes: Envelope[];
  route: Route;
  skewMs: number;
  budget: InvocationBudget;
  settler: HostSettler;
}

/** Hands an invocation's messages to the processor, and tells the host the result. */
export class ServiceBusReceiver<Body> {
  private readonly processor: Processor<Body, FunctionContext>;
  private readonly client = new SettlementClient();
  private readonly locks: LockKeeper;
  private readonly timeoutMs: number;
  private readonly renewalMs: number;
  private readonly hostPrefetches: boolean;

  /** Sessions have no `copies`. */
  constructor(
    private readonly owner: string,
    private readonly options: ServiceBusTriggerOptions<Body>,
    private readonly copies: CopySender | undefined,
    host: HostJson,
    private readonly runtime: Runtime,
  ) {
    const handler = withFreshOutputs(options);
    this.processor = new Processor(owner, { ...options, handler }, runtime);
    this.locks = new LockKeeper(runtime.clock);
    this.timeoutMs = host.functionTimeoutMs;
    this.renewalMs = host.lockRenewalMs(options.cardinality);
    this.hostPrefetches = host.prefetchCount > 0;
  }

  /** Resolves when the host may complete what is unsettled, and rejects when it must abandon that. */
  receive(
    envelopes: Envelope[],
    route: Route,
    context: InvocationContext,
    afterOne?: (only: Processed) => void,
  ): Promise<unknown> {
    const { options, runtime, copies } = this;
    const { clock } = runtime;
    const { leftMs, skewMs } = lockTimeOf(envelopes, this.hostPrefetches, clock);
    const lockEndsAt = clock.monotonic() + leftMs;
    const heldMs = Math.max(this.renewalMs, leftMs);
    const limits = { limitMs: Math.min(this.timeoutMs, heldMs), logger: options.logger, runtime };

    return InvocationBudget.run(context, limits, async (budget) => {
      if (heldMs <= 0) budget.lease.end('lock-lost');
      const settler = new HostSettler(this.client, budget);
      const invocation = { envelopes, route, skewMs, budget, settler };
      const processed = await (copies
        ? this.sideBySide(invocation, copies)
        : this.inOrder(invocation));

      const returned = processed.filter(({ outcome }) => isGivenBack(outcome));
      await settler.end({ willFail: returned.length > 0 });
      if (returned.length > 0) {
        // Handed back sooner, a session would return at once with only the rest of this lock, and
        // each return spends one of the message's deliveries. A lapse brings a whole new lock.
        const endsWithLock = this.renewalMs === 0 && heldMs + 2 * LAPSE_MARGIN_MS < this.timeoutMs;
        const isLockHeld = returned.every(({ outcome }) => outcome.action === 'abandon');
        if (options.sessions && endsWithLock && isLockHeld)
          await budget.waitPastDeadline(lockEndsAt + LAPSE_MARGIN_MS - clock.monotonic());
        throw this.givenBackError(returned);
      }
      if (options.cardinality === 'many') return undefined;
      const [only] = processed as [Processed];
      afterOne?.(only);
      return resultOf(only.outcome, context, options);
    });
  }

  async close(): Promise<void> {
    this.client.close();
    this.locks.close();
    await this.copies?.close();
  }

  private sideBySide(invocation: Invocation, copies: CopySender): Promise<Processed[]> {
    const { envelopes, route, skewMs, budget, settler } = invocation;
    const batch = new Batch(envelopes.length, this.options.concurrency ?? 16, budget);
    let sending: Promise<void> | undefined;
    const redelivery: Redelivery<BusDelivery> = {
      canPark: true,
      async arrange(later, received) {
        await (sending ??= batch.handlersEnded.then(() => settler.completeFinishedIfSlow()));
        const arranging = copies.rescheduler.arrange(later, received);
        return (await budget.inTime(arranging)) ?? { result: 'not-arranged' };
      },
    };
    return Promise.all(
      envelopes.map(({ lockToken, message }) => {
        const plain = toDelivery(message, route, skewMs);
        const refusal: BusDelivery['refusal'] = (now) =>
          plain.refusal?.(now) ?? (batch.isOutOfTime ? { type: 'not-started' } : undefined);
        const parts = { delivery: { ...plain, refusal }, redelivery, slots: batch };
        return this.process(invocation, lockToken, budget.lease.child(), parts);
      }),
    );
  }

  private async inOrder(invocation: Invocation): Promise<Processed[]> {
    const { envelopes, route, skewMs, budget } = invocation;
    // The host renews no lock for a batch, even when asked to.
    const locks = this.renewalMs > 0 ? this.locks : undefined;
    const processed: Processed[] = [];
    for (const { lockToken, message } of envelopes) {
      // Handing back is how a session waits, so a return is no sign of a crash. It does show that
      // the message at the session's head has had an attempt.
      const plain = toDelivery(message, route, skewMs, false);
      const previous = processed.at(-1);
      const attempt = Math.max(plain.history.attempt, previous ? 1 : message.deliveryCount);
      const delivery = { ...plain, history: { ...plain.history, attempt } };
      if (budget.timeLeftMs() === 0 || (previous && isGivenBack(previous.outcome))) {
        processed.push({ delivery, outcome: { action: 'abandon' } });
        continue;
      }
      const lease = budget.lease.child();
      const session = new SessionWait(delivery, lease, this.client, locks);
      const redelivery = inPlace((delayMs) => session.wait(delayMs));
      processed.push(await this.process(invocation, lockToken, lease, { delivery, redelivery }));
      session.release();
    }
    return processed;
  }

  private async process(
    { budget, settler }: Invocation,
    lockToken: string,
    lease: Lease,
    {
      delivery,
      redelivery,
      slots,
    }: Pick<Received<BusDelivery>, 'delivery' | 'redelivery' | 'slots'>,
  ): Promise<Processed> {
    const { logger, invocation } = budget;
    const settle: Received['settle'] = (settlement) => settler.settle(lockToken, settlement);
    const received = { delivery, lease, redelivery, slots, logger, settle, isLockLost };
    return { delivery, outcome: await this.processor.process(received, { invocation }) };
  }

  private givenBackError(returned: Processed[]): Error {
    const [{ delivery, outcome }] = returned as [Processed];
    const others = returned.length > 1 ? ` with ${returned.length - 1} more` : '';
    const cause = outcome.error ? ` Its last failure: ${errorLine(outcome.error)}` : '';
    return new HoldfastError(
      `${this.owner}: message ${JSON.stringify(delivery.messageId)} goes back to the broker${others}, to be delivered again.${cause}`,
    );
  }
}
