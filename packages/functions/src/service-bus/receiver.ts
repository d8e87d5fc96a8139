import type { InvocationContext } from '@azure/functions';
import type { HostJson } from '../host/host-json';
import { errorLine, HoldfastError, Slots, waitUnless } from '@holdfast/core';
import { givenBack, processInPlace, Processor } from '@holdfast/recovery';
import { toDelivery, type BusDelivery, type Route } from '@holdfast/service-bus';

import { resultOf, withFreshOutputs, type FunctionContext } from '../triggers/bindings';
import { Run } from '../host/run';
import type { Envelope } from '../host/envelope';
import { lockTimeOf } from './lock-time';
import type { ServiceBusTriggerOptions } from '../triggers/service-bus-options';
import { isGivenBack, type Case, type SessionHold, type Settler } from './settler';

const LAPSE_MARGIN_MS = 500;

/** Called only when a message's turn comes, since it may expire while it waits. */
type Deliver = (message: Envelope['message']) => BusDelivery;

/** Takes the messages of one invocation through the handler, each to its own end. */
export class Receiver<Body> {
  private readonly processor: Processor<Body, FunctionContext>;
  private readonly timeoutMs: number;
  private readonly renewalMs: number;
  private readonly hostPrefetches: boolean;

  constructor(
    private readonly owner: string,
    private readonly options: ServiceBusTriggerOptions<Body>,
    private readonly settler: Settler,
    host: HostJson,
  ) {
    this.processor = new Processor(owner, { ...options, handler: withFreshOutputs(options) });
    this.timeoutMs = host.functionTimeoutMs;
    this.renewalMs = host.lockRenewalMs(options.cardinality);
    this.hostPrefetches = host.prefetchCount > 0;
  }

  /** Resolves when the host may complete what is unsettled, and rejects when it must abandon that. */
  receive(
    envelopes: Envelope[],
    route: Route,
    invocation: InvocationContext,
    afterOne?: (only: Case) => void,
  ): Promise<unknown> {
    const { options } = this;
    const { endsAt: lockEndsAt, skewMs } = lockTimeOf(envelopes, this.hostPrefetches);
    const heldMs = Math.max(this.renewalMs, lockEndsAt - Date.now());
    const limitMs = Math.min(this.timeoutMs, heldMs);

    return Run.of(invocation, { limitMs, logger: options.logger }, async (run) => {
      if (heldMs <= 0) run.interrupt('lock-lost');
      const deliver: Deliver = (message) =>
        run.adopt(toDelivery(message, route, run.interruption(), skewMs));
      const cases = await (options.sessions
        ? this.inOrder(envelopes, deliver, run)
        : this.sideBySide(envelopes, deliver, run));
      for (const { delivery, outcome } of cases) this.processor.report(delivery, outcome);

      const returned = cases.filter(isGivenBack);
      if (returned.length > 0) {
        // Handed back sooner, a session would return at once with only the rest of this lock, and
        // each return spends one of the message's deliveries. A lapse brings a whole new lock.
        const endsWithLock = this.renewalMs === 0 && heldMs + 2 * LAPSE_MARGIN_MS < this.timeoutMs;
        if (options.sessions && endsWithLock)
          await waitUnless(run.interruption().signal, lockEndsAt + LAPSE_MARGIN_MS - Date.now());
        throw this.giveBack(returned);
      }
      if (options.cardinality === 'many') return undefined;
      const [only] = cases as [Case];
      afterOne?.(only);
      return resultOf(only.outcome, invocation, options);
    });
  }

  private async sideBySide(envelopes: Envelope[], deliver: Deliver, run: Run): Promise<Case[]> {
    const slots = new Slots(this.options.concurrency ?? 16);
    let longestMs = 0;
    const decide = async ({ lockToken, message }: Envelope): Promise<Case> => {
      const delivery = deliver(message);
      // A handler that is cut short spends an attempt, and one that never starts does not.
      if (run.timeLeftMs() <= longestMs) delivery.refusal ??= { type: 'not-started' };
      const outcome = await this.processor.process(delivery, { invocation: run.invocation });
      longestMs = Math.max(longestMs, outcome.durationMs ?? 0);
      return { lockToken, delivery, outcome };
    };
    const decided = await Promise.all(envelopes.map((one) => slots.run(() => decide(one))));
    return this.settler.carryOutTogether(decided as Case[], run);
  }

  private async inOrder(envelopes: Envelope[], deliver: Deliver, run: Run): Promise<Case[]> {
    const cases: Case[] = [];
    for (const { lockToken, message } of envelopes) {
      const first = deliver(message);
      // Handing back is how a session waits, so a return is no sign of a crash. It does show that
      // the message at the session's head has had an attempt.
      if (first.refusal?.type === 'no-verdict') first.refusal = undefined;
      if (cases.length === 0)
        first.history.attempt = Math.max(first.history.attempt, message.deliveryCount);

      const mustStop = run.timeLeftMs() === 0 || cases.slice(-1).some(isGivenBack);
      const decided = mustStop
        ? { delivery: first, outcome: givenBack(first) }
        : await this.inPlace(first, run);
      cases.push(await this.settler.carryOut({ lockToken, ...decided }, run));
    }
    if (cases.some(isGivenBack)) await this.settler.completeFinished(cases, run);
    return cases;
  }

  private async inPlace(first: BusDelivery, run: Run): Promise<Omit<Case, 'lockToken'>> {
    let lock: SessionHold | undefined;
    const wait = async (delayMs: number): Promise<boolean> => {
      // The host renews no lock for a batch, even when asked to.
      if (this.renewalMs > 0) lock ??= this.settler.holdSession(first);
      // Asked only after the wait, since handing back early would waste a delivery.
      if (!(await waitUnless(first.interruption.signal, delayMs))) return false;
      return lock?.isStillHeld() ?? true;
    };
    try {
      const extra = { invocation: run.invocation };
      const { delivery, outcome } = await processInPlace(this.processor, first, wait, extra);
      return { delivery: { ...first, history: delivery.history }, outcome };
    } finally {
      lock?.release();
    }
  }

  private giveBack(returned: Case[]): Error {
    const [{ delivery, outcome }] = returned as [Case];
    const others = returned.length > 1 ? ` with ${returned.length - 1} more` : '';
    const cause = outcome.error ? ` Its last failure: ${errorLine(outcome.error)}` : '';
    return new HoldfastError(
      `${this.owner}: message ${JSON.stringify(delivery.messageId)} goes back to the broker${others}, to be delivered again.${cause}`,
    );
  }
}
