import { classify } from '@holdfast/classification';
import {
  describeError,
  instrumented,
  log,
  waitUnless,
  type ErrorDescription,
  type Logger,
} from '@holdfast/core';

import type { Action } from './decision/action';
import { readBody, UnreadableBodyError, validate } from './handler/body';
import { contextFor, logFields } from './handler/context';
import { allowsQuickRetry, decide } from './decision/decide';
import { attemptOf, type Delivery, type Outcome } from './delivery';
import { isTurnOverlong, yieldTurn } from './handler/event-loop';
import { failureOf, type Failure } from './decision/failure';
import type { HandlerContext, HandlerOptions } from './handler/handler';
import { report } from './report';
import { defaultBackoff, recoverySettings, type RecoverySettings } from './decision/settings';

type Run =
  | { failure?: undefined; result: unknown }
  | { failure: Failure; error?: ErrorDescription; detail?: string };

const REFUSALS: Record<NonNullable<Delivery['refusal']>['type'], ErrorDescription> = {
  expired: { type: 'MessageExpired', message: 'The message expired before this try.' },
  'wrong-retry-queue': {
    type: 'WrongRetryQueue',
    message:
      'This copy belongs to another subscription. Give each subscription a retry queue of its own.',
  },
  'no-verdict': {
    type: 'NoVerdict',
    message:
      'The message came back twice without being settled: the process crashed or lost the lock while holding it.',
  },
  'not-started': { type: 'NotStarted', message: 'There was no time left to start the handler.' },
};

/** Runs deliveries through a handler and decides what becomes of each. The transport carries that out. */
export class Processor<Body, Extra = unknown> {
  readonly policy: RecoverySettings;

  constructor(
    owner: string,
    private readonly options: HandlerOptions<Body, Extra>,
  ) {
    this.policy = recoverySettings(owner, options.retry);
  }

  /** Never rejects for anything that the handler does. `extra` is added to the handler's context. */
  process(delivery: Delivery, extra?: Extra): Promise<Outcome> {
    return instrumented(attemptOf(delivery), async () => {
      const startedAt = performance.now();
      const run = await this.runWithQuickRetries(delivery, extra);
      const durationMs = performance.now() - startedAt;
      if (!run.failure) return { action: 'complete', result: run.result, durationMs };

      const { failure, error, detail } = run;
      const action = this.decideAbout(delivery, failure);
      const failureKind = failure.type === 'error' ? failure.verdict.kind : failure.type;
      return Object.assign(action, { failureKind, error, detail, durationMs });
    });
  }

  /** Call it once the outcome has been carried out, so that the log says what really happened. */
  report(delivery: Delivery, outcome: Outcome): void {
    report(delivery, outcome, this.loggerOf(delivery));
  }

  private loggerOf(delivery: Delivery): Logger | undefined {
    return delivery.logger ?? this.options.logger;
  }

  private decideAbout(delivery: Delivery, failure: Failure): Action {
    const { history, canPark, clockSkewMs = 0 } = delivery;
    const { policy } = this;
    const now = Date.now() + clockSkewMs;
    const situation = { failure, history, canPark, policy, now, draw: Math.random() };
    try {
      return decide(situation);
    } catch (error) {
      const fields = { ...logFields(delivery), error: describeError(error) };
      log(this.loggerOf(delivery), 'error', fields, 'The backoff threw, so the default is used');
      return decide({ ...situation, policy: { ...policy, backoff: defaultBackoff } });
    }
  }

  private async runWithQuickRetries(delivery: Delivery, extra?: Extra): Promise<Run> {
    const { refusal, history, interruption } = delivery;
    if (refusal && !interruption.reason) return { failure: refusal, error: REFUSALS[refusal.type] };

    const { policy } = this;
    for (let retriesMade = 0; ; retriesMade++) {
      const startedAt = performance.now();
      const run = await this.runOnce(delivery, extra);
      if (!run.failure || !allowsQuickRetry({ failure: run.failure, history, policy }, retriesMade))
        return run;
      const neededMs = policy.quickRetryDelayMs + (performance.now() - startedAt);
      if (neededMs >= (delivery.timeLeftMs?.() ?? Infinity)) return run;
      const fields = {
        ...logFields(delivery),
        delayMs: policy.quickRetryDelayMs,
        error: run.error,
      };
      log(
        this.loggerOf(delivery),
        'info',
        fields,
        'Message failed and will be tried again at once',
      );
      // An interruption ends the wait, and the next run reports it.
      await waitUnless(interruption.signal, policy.quickRetryDelayMs);
    }
  }

  private async runOnce(delivery: Delivery, extra?: Extra): Promise<Run> {
    const { interruption } = delivery;
    const { handler, schema, idempotencyKey, body: format = 'json' } = this.options;
    try {
      if (interruption.reason) throw interruption.signal.reason;
      const parsed = readBody(delivery.body, format);
      const body = schema ? await interruption.waitFor(validate(schema, parsed)) : (parsed as Body);
      while (isTurnOverlong()) await yieldTurn();
      if (interruption.reason) throw interruption.signal.reason;
      const context = contextFor(
        delivery,
        this.loggerOf(delivery),
        idempotencyKey?.(body, delivery.view()),
      );
      const result = await interruption.waitFor(
        handler(body, Object.assign(context, extra) as HandlerContext & Extra),
      );
      // A handler that was told to stop may have returned with its work half done.
      if (interruption.reason) throw interruption.signal.reason;
      return { result };
    } catch (error) {
      return this.failed(error, delivery);
    }
  }

  private failed(thrown: unknown, { interruption: { reason } }: Delivery): Run {
    if (thrown instanceof UnreadableBodyError) {
      const error = describeError(thrown, { withStack: false });
      return { failure: { type: 'unreadable-body' }, error, detail: thrown.detail };
    }
    const failure = failureOf(thrown, this.options.classify ?? classify);
    // A stack helps to find a bug. In an outage it would only be the same 20 lines for every message.
    const { kind } = failure.verdict;
    const error = describeError(thrown, { withStack: kind === 'permanent' || kind === 'unknown' });
    // Giving such a message back would repeat a call that must not be repeated.
    const mustNotRepeat = failure.verdict.reason === 'OutcomeUnknown' && reason !== 'lock-lost';
    return { failure: reason && !mustNotRepeat ? { type: 'interrupted', reason } : failure, error };
  }
}
