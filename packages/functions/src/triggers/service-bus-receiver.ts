import type { InvocationContext } from '@azure/functions';
import { errorLine, HoldfastError, type Runtime } from '@holdfast/core';
import { isGivenBack } from '@holdfast/recovery';
import type { Route } from '@holdfast/service-bus';

import type { Envelope } from '../host/envelope';
import type { HostJson } from '../host/host-json';
import { HostSettler } from '../host/host-settler';
import { InvocationBudget } from '../host/invocation-budget';
import { lockTimeOf } from '../host/lock-time';
import { SettlementClient } from '../host/settlement-client';
import { resultOf } from './bindings';
import type { ServiceBusTriggerOptions } from './service-bus-options';
import type { Processed, ServiceBusPath } from './service-bus-path';

/** Hands an invocation's messages to their path, and tells the host the result. */
export class ServiceBusReceiver<Body> {
  private readonly client = new SettlementClient();
  private readonly timeoutMs: number;
  private readonly renewalMs: number;
  private readonly hostPrefetches: boolean;

  constructor(
    private readonly owner: string,
    private readonly options: ServiceBusTriggerOptions<Body>,
    private readonly path: ServiceBusPath,
    host: HostJson,
    private readonly runtime: Runtime,
  ) {
    this.timeoutMs = host.functionTimeoutMs;
    this.renewalMs = host.lockRenewalMs(options.cardinality);
    this.hostPrefetches = host.prefetchCount > 0;
  }

  /** Rejects when the host must abandon what is unsettled. */
  receive(
    envelopes: Envelope[],
    route: Route,
    context: InvocationContext,
    afterOne?: (only: Processed) => void,
  ): Promise<unknown> {
    const { options, runtime, path, client } = this;
    const { clock } = runtime;
    const { leftMs, skewMs } = lockTimeOf(envelopes, this.hostPrefetches, clock);
    const lockEndsAt = clock.monotonic() + leftMs;
    const heldMs = Math.max(this.renewalMs, leftMs);
    const limits = { limitMs: Math.min(this.timeoutMs, heldMs), logger: options.logger, runtime };

    return InvocationBudget.run(context, limits, async (budget) => {
      if (heldMs <= 0) budget.lease.end('lock-lost');
      const settler = new HostSettler(client, budget, path.autoCompletes);
      const invocation = { envelopes, route, skewMs, lockEndsAt, budget, settler, client };
      const { processed, isReleased } = await path.process(invocation);

      const returned = processed.filter(({ outcome }) => isGivenBack(outcome));
      const willFail = returned.length > 0 && !isReleased;
      await settler.end({ willFail });
      if (willFail) {
        await path.beforeFailing?.(invocation, returned);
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
    await this.path.close();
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
