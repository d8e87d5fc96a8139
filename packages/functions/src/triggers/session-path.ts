import type { Runtime } from '@holdfast/core';
import { isGivenBack, LockKeeper, type Lease, type Processor } from '@holdfast/recovery';
import {
  SessionProcessor,
  toDelivery,
  type BusDelivery,
  type NoteStore,
} from '@holdfast/service-bus';

import type { Envelope } from '../host/envelope';
import type { HostJson } from '../host/host-json';
import { UnsettledMessages } from '../host/unsettled-messages';
import type { FunctionContext } from './bindings';
import type { ServiceBusTriggerOptions } from './service-bus-options';
import {
  heldByHost,
  type Invocation,
  type PathResult,
  type Processed,
  type ServiceBusPath,
} from './service-bus-path';
import { SessionWait } from './session-wait';

// After this long a waiting session makes way for the others.
const TURN_MS = 30_000;
const LAPSE_MARGIN_MS = 500;

/** One invocation's hold on its session. */
interface Turn extends Invocation {
  endsAt: number;
  /** Has the host close the session after this invocation, and says whether it will. */
  release(): Promise<boolean>;
}

/**
 * Runs a session's messages in order. One that must wait longer than an invocation is left
 * unsettled and its session released, which uses no delivery. Its note says how to go on.
 */
export class SessionPath<Body> implements ServiceBusPath {
  readonly autoCompletes: boolean;
  private readonly processor: SessionProcessor<FunctionContext>;
  private readonly unsettled = new UnsettledMessages();
  /** The running invocation of each session. */
  private readonly holders = new Map<string, Lease>();
  /** Absent where the host renews no lock, as for a batch. */
  private readonly locks: LockKeeper | undefined;
  private readonly timeoutMs: number;

  constructor(
    processor: Processor<Body, FunctionContext>,
    private readonly notes: NoteStore,
    options: ServiceBusTriggerOptions<Body>,
    host: HostJson,
    private readonly runtime: Runtime,
  ) {
    this.processor = new SessionProcessor(processor, notes, runtime);
    // Outputs are written after we return, so only the host can complete a message after them.
    const hasOutputs = Boolean(options.return ?? options.extraOutputs?.length);
    // `unsettled` keeps the order only if every invocation comes to this process.
    this.autoCompletes = hasOutputs || host.hasSeveralProcesses;
    const renews = host.lockRenewalMs(options.cardinality) > 0;
    this.locks = renews ? new LockKeeper(runtime.clock) : undefined;
    this.timeoutMs = host.functionTimeoutMs;
  }

  async process(invocation: Invocation): Promise<PathResult> {
    const { holders } = this;
    const { lease } = invocation.budget;
    const sessionId = String((invocation.envelopes[0] as Envelope).message.fields.sessionId);
    // The host renews a lock by its session's id, so an earlier holder would take ours for its own.
    holders.get(sessionId)?.end('lock-lost');
    holders.set(sessionId, lease);
    try {
      return await this.takeTurn(invocation, sessionId);
    } finally {
      if (holders.get(sessionId) === lease) holders.delete(sessionId);
    }
  }

  private async takeTurn(invocation: Invocation, sessionId: string): Promise<PathResult> {
    const { envelopes, route, skewMs, budget, client } = invocation;
    const { message: first } = envelopes[0] as Envelope;
    let releasing: Promise<boolean> | undefined;
    const release = async (): Promise<boolean> =>
      !this.autoCompletes &&
      (await (releasing ??= budget.inTime(client.releaseSession(sessionId)).then(Boolean)));
    const endsAt = this.runtime.clock.monotonic() + Math.min(TURN_MS, budget.timeLeftMs() / 2);
    const turn = { ...invocation, endsAt, release };

    const mayPassAnother = this.unsettled.mayPassAnother(first);
    // At once, while the host is likeliest to know the session's id as ours.
    if (first.deliveryCount > 1) void release();
    if (mayPassAnother) await release();
    const { processed, isReleased }: PathResult = mayPassAnother
      ? { processed: [], isReleased: true }
      : await this.inOrder(turn);

    for (const { message } of envelopes.slice(processed.length)) {
      const delivery = toDelivery(message, route, skewMs, false);
      processed.push({ delivery, outcome: { action: 'abandon' } });
    }
    if (isReleased) {
      const left = processed.filter(({ outcome }) => isGivenBack(outcome));
      this.unsettled.add(left.map(({ delivery }) => delivery.message));
    }
    return { processed, isReleased };
  }

  /**
   * Abandoned sooner, a session would return at once with only the rest of this lock, and each
   * return uses one of the message's deliveries. A lapse brings a whole new lock.
   */
  async beforeFailing({ budget, lockEndsAt }: Invocation, returned: Processed[]): Promise<void> {
    const isLockHeld = returned.every(({ outcome }) => outcome.action === 'abandon');
    if (this.locks || !isLockHeld || budget.limitMs + 2 * LAPSE_MARGIN_MS >= this.timeoutMs) return;
    await budget.waitPastDeadline(lockEndsAt + LAPSE_MARGIN_MS - this.runtime.clock.monotonic());
  }

  close(): Promise<void> {
    this.locks?.close();
    return this.notes.close();
  }

  /** Stops at the first message that is given back, or that there is no time to start. */
  private async inOrder(turn: Turn): Promise<PathResult> {
    const { envelopes, budget, settler } = turn;
    const processed: Processed[] = [];
    for (const envelope of envelopes) {
      // A session that got nowhere would come back to the same end, so that is to use a delivery.
      if (budget.isOutOfTime)
        return { processed, isReleased: processed.length > 0 && (await turn.release()) };
      const { isReleased, ...one } = await this.processOne(turn, envelope, processed.length === 0);
      processed.push(one);
      if (isGivenBack(one.outcome)) return { processed, isReleased };
      // This batch may have crashed before. If it does again, the message to blame must come first.
      if (envelope.message.deliveryCount > 1) await settler.requireCompleted();
    }
    return { processed };
  }

  private async processOne(
    turn: Turn,
    { lockToken, message }: Envelope,
    isFirst: boolean,
  ): Promise<Processed & { isReleased: boolean }> {
    const { route, skewMs, budget, client } = turn;
    const { clock } = this.runtime;
    // Abandoning is one way in which a session waits, so a return is no sign of a crash. Without a
    // note it is the only sign that the message at the session's head has had an attempt.
    const plain = toDelivery(message, route, skewMs, false);
    const attempt = Math.max(plain.history.attempt, isFirst ? message.deliveryCount : 1);
    const delivery: BusDelivery = { ...plain, history: { ...plain.history, attempt } };
    const held = heldByHost(turn, lockToken);
    const session = new SessionWait(delivery, held.lease, client, this.locks);

    let isReleased = false;
    const outcome = await this.processor.process(
      {
        ...held,
        delivery,
        place: isFirst ? 'first' : 'later',
        timeLeftMs: () => budget.settlingLeftMs(),
        async wait({ delayMs, isNoted }) {
          // A first delivery is abandoned, since its raised count is what tells of its note. As
          // that has a cost, it is put off for as long as the invocation lasts.
          const isFree = isNoted && message.deliveryCount > 1 && (await turn.release());
          const limitMs = isFree ? Math.max(0, turn.endsAt - clock.monotonic()) : Infinity;
          if (await session.wait(delayMs, limitMs)) return true;
          isReleased = isFree;
          return false;
        },
      },
      { invocation: budget.invocation },
    );
    session.release();
    return { delivery, outcome, isReleased: isReleased && outcome.action === 'abandon' };
  }
}
