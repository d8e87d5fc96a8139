import { Judge, judgeRules, type JudgeOptions, type Verdict } from '@holdfast/classification';
import {
  BasePolicy,
  checkOptions,
  Emitter,
  expectUnrepeatableCalls,
  is,
  isInUnrepeatableCall,
  optionError,
  refuse,
  telemetry,
  UnrepeatableCalls,
  type Clock,
  type Event,
  type Scope,
  type Step,
} from '@holdfast/core';

import { isBudget, retryBudget, type RetryBudget } from '../retry/budget';
import { reportHiddenThrottling } from '../throttling';
import { unrepeatableHedgeError } from './errors';
import { HedgedCall, type HedgeOwner, type HedgeReason } from './hedged-call';
import { LatencyPercentile } from './latency-percentile';

/** The options of `hedge`. */
export interface HedgeOptions extends JudgeOptions {
  /** Hedge a call that has taken this long. */
  delayMs?: number;
  /** Or one that is slower than this percentile of the last 1,000. Default 97. */
  percentile?: number;
  /** The share of calls that may be hedged, or a `retryBudget()` to draw on. Default 0.05. */
  budget?: number | RetryBudget;
  /** Names the policy in telemetry. */
  name?: string;
  /** Default: real time. */
  clock?: Clock;
}

/** A second try is due, `elapsedMs` into the call. */
export interface HedgeEvent {
  reason: HedgeReason;
  elapsedMs: number;
}

// The marker says that the call was not made. A hedge within such a call cannot say so: that call's
// effect may have come first, and would then be repeated at every try.
function refuseUnrepeatableCall(): never {
  throw Object.assign(unrepeatableHedgeError(), { isHedgeRefusedError: true });
}

// A server that has asked for a wait must not get another call at once.
const mayHealAtOnce = ({ kind, retryAfterMs }: Verdict): boolean =>
  (kind === 'transient' || kind === 'unknown') && !retryAfterMs;

/** Races a slow call against a second try. */
export class HedgePolicy extends BasePolicy {
  /** @internal */
  readonly isHedge = true;
  private readonly name: string | undefined;
  private readonly fixedDelayMs: number | undefined;
  private readonly latency: LatencyPercentile | undefined;
  private readonly budget: RetryBudget;
  private readonly owner: HedgeOwner;
  private readonly hedges = new Emitter<HedgeEvent>();
  private readonly skips = new Emitter<HedgeEvent>();

  /** A second try is starting. */
  readonly onHedge: Event<HedgeEvent> = this.hedges.on;
  /** A second try was due, but the budget is empty. */
  readonly onSkip: Event<HedgeEvent> = this.skips.on;

  constructor(options: HedgeOptions) {
    checkOptions('hedge', options, {
      delayMs: is.number(0),
      // A lower one is more likely 0.97 meant as 97 than a wish to hedge most calls.
      percentile: is.number(50, 99.9),
      budget: is.either(is.number(0, 1), isBudget),
      name: is.text,
      ...judgeRules,
      clock: is.clock,
    });
    const { delayMs, percentile, budget = 0.05 } = options;
    if (delayMs !== undefined && percentile !== undefined)
      throw optionError('hedge', 'percentile', 'left out when delayMs is set', percentile);
    super(options.clock);
    this.name = options.name;
    this.fixedDelayMs = delayMs;
    this.latency = delayMs === undefined ? new LatencyPercentile(percentile ?? 97) : undefined;
    this.budget = typeof budget === 'number' ? retryBudget({ ratio: budget }) : budget;
    this.owner = {
      clock: this.clock,
      judge: new Judge(options, mayHealAtOnce),
      mayHedge: (reason, elapsedMs) => this.mayHedge({ reason, elapsedMs }),
      noteDuration: (durationMs) => this.latency?.record(durationMs),
      noteThrottled: (error) => reportHiddenThrottling(error, this.keyTag),
      noteHedgeEnded: (hasWon) => this.report(hasWon ? 'won' : 'lost'),
    };
    // The policy of an unrepeatable call may be made only once both tries are under way.
    expectUnrepeatableCalls();
  }

  /** The present delay. With `percentile`, there is none until enough calls have succeeded. */
  get delayMs(): number | undefined {
    return this.fixedDelayMs ?? this.latency?.valueMs;
  }

  /** @internal */
  link(next: Step): Step {
    const step: Step = (call, scope, attempt) => {
      if (isInUnrepeatableCall()) return refuse(unrepeatableHedgeError());
      this.budget.deposit();
      const run = (own: Scope): Promise<unknown> =>
        new UnrepeatableCalls(refuseUnrepeatableCall).run(() => next(call, own, attempt));
      return new Promise((resolve, reject) =>
        new HedgedCall(this.owner, scope, run, resolve, reject).start(this.delayMs),
      );
    };
    const { judge } = this.owner;
    return this.observed(step, { handles: (error, scope) => judge.handles(error, scope) });
  }

  private mayHedge(event: HedgeEvent): boolean {
    const isPaid = this.budget.tryWithdraw();
    (isPaid ? this.hedges : this.skips).emit(event);
    if (!isPaid) this.report('skipped');
    return isPaid;
  }

  private report(result: 'won' | 'lost' | 'skipped'): void {
    telemetry.emit({ type: 'hedge', name: this.name, keyed: this.keyTag, result });
  }
}
