import { classify, latestNote } from '@holdfast/classification';
import { waitUnless, type Limiter } from '@holdfast/core';

import { allowsQuickRetry } from '../decision/decide';
import type { Decider } from '../decision/decider';
import { throttlesHandler } from '../decision/failure';
import { errorAfter, errorAfterRefusal, type RepeatGuard } from '../once/repeat-guard';
import type { Steps } from '../once/steps';
import { behindBacklog, limiterIn } from '../pacing/limit-backlog';
import type { LimitLines } from '../pacing/limit-lines';
import { logAbout } from '../report';
import { callHandler } from './call-handler';
import { threw, type FailedRun } from './failed-run';
import type { HandlerOptions } from './handler';
import { withMiddleware } from './middleware';
import type { Try } from './try';

type HandlerRun = FailedRun | { failure?: undefined; result: unknown };

/** Runs a handler inside its layers, and gives its result or its failure. */
export class HandlerRunner<Body, Extra> {
  private readonly options: HandlerOptions<Body, Extra>;

  constructor(
    options: HandlerOptions<Body, Extra>,
    private readonly decider: Decider,
    private readonly steps: Steps,
    private readonly guard: RepeatGuard,
    private readonly lines: LimitLines,
  ) {
    this.options = { ...options, handler: withMiddleware(options.handler, options.use) };
  }

  /** Runs the handler, and again in place for as long as `quickRetries`, a rate limit's line and the lease allow. */
  async run(attempt: Try<Extra>): Promise<HandlerRun> {
    const {
      options,
      lines,
      decider: { settings },
    } = this;
    const { delivery, lease } = attempt;
    const { clock } = lease;
    let lineDeadline: number | undefined;
    for (let retriesMade = 0; ;) {
      const startedAt = clock.monotonic();
      const marks = lines.marks();
      const sinceNote = latestNote();
      const calls = this.guard.callsOf(delivery, lease);
      const call = (): Promise<unknown> => callHandler(options, attempt, this.steps, calls);
      const acceptedBy: Limiter[] = [];
      try {
        const result = await this.decider.run(delivery.history, call, acceptedBy);
        lines.succeeded(marks);
        return { result };
      } catch (thrown) {
        const error = errorAfter(thrown, attempt, calls);
        const classifier = options.classify ?? classify;
        const run = threw(error, lease, classifier, sinceNote);
        if (run.failure.type === 'rate-limited') {
          const final = errorAfterRefusal(error, calls);
          if (final) return threw(final, lease, classifier, sinceNote);
          const limiter = limiterIn(error);
          if (!limiter) return run;
          const needed = acceptedBy.filter((one) => one === limiter).length + 1;
          lines.needed.noteRefused(limiter, needed);
          lineDeadline ??= lines.deadlineFor(lease);
          if (await this.waitForRoom(limiter, attempt, lineDeadline)) continue;
          return { ...run, failure: behindBacklog(run.failure, error, clock.now(), needed) };
        }
        const situation = { failure: run.failure, history: delivery.history, settings };
        const delayMs = settings.quickRetryDelayMs;
        const neededMs = delayMs + (clock.monotonic() - startedAt);
        if (!allowsQuickRetry(situation, retriesMade++) || neededMs >= lease.timeLeftMs())
          return run;
        if (throttlesHandler(run.failure)) this.decider.noteThrottled();
        const fields = { delayMs, error: run.error };
        logAbout(attempt, 'info', fields, 'Message failed and will be tried again at once');
        // If the lease ends, so does the wait, and the next run reports it.
        await waitUnless(lease.signal, delayMs, clock);
      }
    }
  }

  /** Says whether to run the handler again. After a lost lock it says so too, and that run reports it. */
  private async waitForRoom(limiter: Limiter, attempt: Try, deadline: number): Promise<boolean> {
    const { lease } = attempt;
    const startedAt = lease.clock.monotonic();
    const hasTurn = await this.lines.turn(limiter, lease, deadline);
    attempt.waitedMs = (attempt.waitedMs ?? 0) + lease.clock.monotonic() - startedAt;
    return hasTurn || lease.endedBy === 'lock-lost';
  }
}
