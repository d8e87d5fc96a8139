// Every message takes this path, whatever its transport: run, decide, arrange, settle, report.
import { describeError, errorLine, instrumented, type Runtime } from '@holdfast/core';

import { isTryLater, type TryLater } from './decision/action';
import { Decider } from './decision/decider';
import type { Refusal } from './decision/failure';
import { recoverySettings, settingsFor, type RecoverySettings } from './decision/settings';
import { beforeDeadLetter } from './handler/dead-letter-hook';
import { failureKindOf, refused, type FailedRun } from './handler/failed-run';
import type { HandlerOptions } from './handler/handler';
import { HandlerRunner } from './handler/runner';
import type { Try } from './handler/try';
import { stepsIdOf, type Inbox } from './once/inbox';
import { RepeatGuard } from './once/repeat-guard';
import { Steps } from './once/steps';
import { LimitLines } from './pacing/limit-lines';
import type { Pacer } from './pacing/pacer';
import {
  isGivenBack,
  type Arrangement,
  type Delivery,
  type Outcome,
  type Received,
  type Settlement,
} from './ports';
import {
  attemptOf,
  logAbout,
  logFields,
  logUnprocessed,
  logUnsettled,
  report,
  reportOutage,
} from './report';

/** Takes messages through one handler, each to its end. */
export class Processor<Body, Extra = unknown> {
  readonly pacer: Pacer;
  private readonly beforeDeadLetter: Try['beforeDeadLetter'];
  private readonly decider: Decider;
  private readonly runner: HandlerRunner<Body, Extra>;
  private readonly lines: LimitLines;
  private readonly guard = new RepeatGuard();

  constructor(
    owner: string,
    private readonly options: HandlerOptions<Body, Extra>,
    private readonly runtime: Runtime,
    defaultInbox?: () => Promise<Inbox>,
    readonly settings: Readonly<RecoverySettings> = recoverySettings(owner, options.retry),
  ) {
    this.beforeDeadLetter =
      options.onDeadLetter && ((attempt, outcome) => beforeDeadLetter(options, attempt, outcome));
    this.decider = new Decider(this.settings, runtime);
    this.pacer = this.decider.pacer;
    this.lines = new LimitLines(runtime.clock);
    const steps = new Steps(owner, options, this.settings.maxAgeMs, defaultInbox);
    this.runner = new HandlerRunner(options, this.decider, steps, this.guard, this.lines);
  }

  /** Gives what really became of the message, already reported. It never rejects. */
  async process<Kind extends Delivery>(received: Received<Kind>, extra?: Extra): Promise<Outcome> {
    const { lease, slots } = received;
    const logger = received.logger ?? this.options.logger;
    try {
      for (let { delivery } = received; ;) {
        const attempt = { delivery, lease, logger, extra, beforeDeadLetter: this.beforeDeadLetter };
        const run = (): Promise<Outcome | undefined> => this.inLine(attempt);
        // After a try in place, only we know the message's history.
        const passOn = delivery === received.delivery ? received.passOn : undefined;
        const decided = await (slots ? slots.run(run, delivery, passOn !== undefined) : run());
        if (!decided) {
          const isSound = this.refusalOf(attempt, false)?.type === 'not-started';
          return await giveBack(received, isSound ? passOn : undefined);
        }
        const outcome = await carryOut(received, decided, attempt);
        this.guard.tryEnded(attempt, decided, outcome);
        if (!outcome.isDueInPlace || !isTryLater(outcome)) return outcome;
        delivery = { ...delivery, history: outcome.next, refusal: undefined };
      }
    } catch (error) {
      logUnprocessed(logger, logFields(received.delivery), error);
      return await giveBack(received);
    } finally {
      lease.release();
    }
  }

  /** Ends the waits of the messages that have a slot but are not running. */
  close(): void {
    this.pacer.close();
    this.lines.close();
  }

  /** Waits behind the messages that a rate limit has refused. If that takes too long, it runs anyway. */
  private inLine(attempt: Try<Extra>): Promise<Outcome | undefined> {
    const { lines, pacer } = this;
    const { lease } = attempt;
    const limiter = lines.contested;
    if (!limiter) return this.inTurn(attempt);
    return lines
      .turn(limiter, lease, lines.deadlineFor(lease))
      .then(() => (pacer.isClosed ? undefined : this.inTurn(attempt)));
  }

  /** Waits for the pace that throttling has set. Gives nothing if the worker stops first. */
  private inTurn(attempt: Try<Extra>): Promise<Outcome | undefined> {
    const { pacer } = this;
    const { lease } = attempt;
    const start = (hasTurn: boolean): Promise<Outcome | undefined> =>
      lease.endedBy === 'shutdown' || (pacer.isClosed && !hasTurn)
        ? Promise.resolve(undefined)
        : this.runAndDecide(attempt, this.refusalOf(attempt, hasTurn));
    if (!pacer.isPacing) return start(true);
    return pacer.turn(lease.signal, lease.longestQueueingMs()).then(start);
  }

  private refusalOf({ delivery, lease }: Try, hasTurn: boolean): Refusal | undefined {
    const { endedBy, isOutOfTime } = lease;
    if (endedBy === 'lock-lost') return undefined;
    if (this.guard.wouldRepeat(delivery)) return { type: 'would-repeat' };
    const refusal = delivery.refusal?.(this.decider.brokerNow(delivery));
    // A handler that is cut short spends an attempt, and one that never starts does not.
    return refusal ?? (endedBy || isOutOfTime || !hasTurn ? { type: 'not-started' } : undefined);
  }

  private runAndDecide(attempt: Try<Extra>, refusal: Refusal | undefined): Promise<Outcome> {
    const { decider } = this;
    const { clock } = this.runtime;
    const { delivery } = attempt;
    return instrumented(attemptOf(delivery), async () => {
      const startedAt = clock.monotonic();
      const run = refusal ? refused(refusal) : await this.runner.run(attempt);
      const { waitedMs = 0 } = attempt;
      const durationMs = refusal ? undefined : clock.monotonic() - startedAt - waitedMs;
      if (durationMs) attempt.lease.noteRun(durationMs);
      if (!run.failure) {
        const outageMs = decider.succeeded(delivery);
        if (outageMs !== undefined) reportOutage(attempt, { state: 'ended', durationMs: outageMs });
        return { action: 'complete', result: run.result, durationMs };
      }

      const { failure, thrown, error, detail } = run;
      const settings = this.settingsAfter(run, attempt);
      const { action, beginsOutage, backoffError } = decider.failed(delivery, failure, settings);
      if (beginsOutage) reportOutage(attempt, { state: 'began', error });
      if (backoffError) {
        const fields = { error: describeError(backoffError) };
        logAbout(attempt, 'error', fields, 'The backoff threw, so the default is used');
      }
      const failureKind = failureKindOf(failure);
      return Object.assign({ failureKind, thrown, error, detail, durationMs }, action);
    });
  }

  private settingsAfter({ failure, thrown }: FailedRun, attempt: Try): RecoverySettings {
    if (failure.type !== 'error') return this.settings;
    return settingsFor(this.settings, thrown, (fields, line) =>
      logAbout(attempt, 'error', fields, line),
    );
  }
}

/** Arranges the next try, if there is to be one, then settles and reports. */
export function carryOut<Kind extends Delivery>(
  received: Received<Kind>,
  decided: Outcome,
  attempt: Try = received,
): Promise<Outcome> {
  return isTryLater(decided)
    ? arrange(received, decided, attempt)
    : settle(received, decided, attempt);
}

async function arrange<Kind extends Delivery>(
  received: Received<Kind>,
  decided: Outcome & TryLater,
  attempt: Try,
): Promise<Outcome> {
  const stepsId = ownStepsIdOf(attempt);
  const arranged = await received.redelivery
    .arrange(stepsId ? { ...decided, stepsId } : decided, received)
    .catch((error: unknown): Arrangement => {
      const isLockLost = received.isLockLost(error);
      if (!isLockLost) received.lease.noteSettling(error);
      logUnsettled(attempt, decided, error, isLockLost);
      return { result: 'not-arranged' };
    });
  switch (arranged.result) {
    case 'copied':
      return settle(received, decided, attempt);
    case 'hidden':
      received.lease.noteSettling();
      return report(attempt, { ...decided, delayMs: arranged.delayMs });
    case 'in-place':
      // Before the wait, so that the log shows a failure when it happens.
      report(attempt, decided);
      if (await arranged.untilDue()) return { ...decided, isDueInPlace: true };
      return settle(received, givenBack(attempt, decided), attempt);
    case 'impossible': {
      const { reason, detail } = arranged;
      return settle(received, { ...decided, action: 'dead-letter', reason, detail }, attempt);
    }
    case 'not-arranged':
      return settle(received, givenBack(attempt, decided), attempt);
  }
}

/** Returns a message whose handler never got its turn. That is not worth a report. */
async function giveBack<Kind extends Delivery>(
  received: Received<Kind>,
  passOn?: Received['passOn'],
): Promise<Outcome> {
  const outcome = givenBack(received);
  await Promise.allSettled([passOn?.() ?? received.settle({ type: outcome.action })]);
  return outcome;
}

async function settle<Kind extends Delivery>(
  received: Received<Kind>,
  intended: Outcome,
  attempt: Try,
): Promise<Outcome> {
  if (intended.action === 'dead-letter') await attempt.beforeDeadLetter?.(attempt, intended);
  try {
    await received.settle(settlementFor(intended, attempt));
    // Giving back follows a refusal, and may not even reach the broker.
    if (!isGivenBack(intended)) received.lease.noteSettling();
    return report(attempt, intended);
  } catch (settlementError) {
    const isLockLost = received.isLockLost(settlementError);
    if (!isLockLost) received.lease.noteSettling(settlementError);
    if (intended.action !== 'release') logUnsettled(attempt, intended, settlementError, isLockLost);
    // A retry stands, since its copy is sent. Anything else comes back from the broker.
    const outcome = isTryLater(intended) ? intended : givenBack(attempt, intended, isLockLost);
    return report(attempt, { ...outcome, settlementError });
  }
}

function ownStepsIdOf({ delivery, ownKey }: Try): string | undefined {
  return ownKey && typeof ownKey === 'string' ? stepsIdOf(delivery.source, ownKey) : undefined;
}

function settlementFor(outcome: Outcome, attempt: Try): Settlement {
  if (outcome.action !== 'dead-letter')
    return { type: isTryLater(outcome) ? 'complete' : outcome.action };
  const { reason, error, detail } = outcome;
  return {
    type: 'dead-letter',
    reason,
    description: [error && errorLine(error), detail].filter(Boolean).join(' '),
    errorType: error?.type,
    attempts: attempt.delivery.history.attempt,
    stepsId: ownStepsIdOf(attempt),
  };
}

function givenBack(
  { lease }: Pick<Try, 'lease'>,
  intended?: Outcome,
  isLockLost = false,
): Outcome & { action: 'abandon' | 'release' } {
  const { failureKind, error, durationMs } = intended ?? {};
  const action = isLockLost || lease.endedBy === 'lock-lost' ? 'release' : 'abandon';
  return { action, failureKind, error, durationMs };
}
