import { runAs, type Caller, type Limiter, type Runtime } from '@holdfast/core';

import { Pacer } from '../pacing/pacer';
import type { Action, History } from './action';
import { decide } from './decide';
import { throttlesHandler, type Failure } from './failure';
import { isFresh, RecentOutcomes } from './recent-outcomes';
import { defaultBackoff, type RecoverySettings } from './settings';

/** What a decision needs to know of a message. */
export interface DecidedMessage {
  readonly messageId: string;
  readonly history: History;
  readonly clockSkewMs: number;
}

export interface Decision {
  action: Action;
  /** An outage was detected at this failure. */
  beginsOutage: boolean;
  /** What the user's backoff threw. The default was used in its place. */
  backoffError?: unknown;
}

/** Calls `decide` with what one handler has seen, and keeps that up to date. The rehearsal uses it too. */
export class Decider {
  readonly pacer: Pacer;
  private readonly outcomes: RecentOutcomes | undefined;

  constructor(
    readonly settings: RecoverySettings,
    private readonly runtime: Runtime,
  ) {
    this.pacer = new Pacer(runtime);
    this.outcomes = settings.parkInOutage ? new RecentOutcomes() : undefined;
  }

  /** Runs the handler so that its policies know whose call it is. */
  run<Result>(
    history: History,
    handler: () => Promise<Result>,
    acceptedBy?: Limiter[],
  ): Promise<Result> {
    const caller: Caller = {
      hasFailedBefore: this.settings.parkInOutage && !isFresh(history),
      noteThrottled: this.noteThrottled,
      acceptedBy,
    };
    return runAs(caller, handler);
  }

  /** Gives the length of the outage that this success ends, if any. */
  succeeded(message: DecidedMessage): number | undefined {
    this.pacer.noteAccepted();
    return this.outcomes?.succeeded(message.history, this.brokerNow(message));
  }

  failed(message: DecidedMessage, failure: Failure, settings = this.settings): Decision {
    const { outcomes } = this;
    const { messageId, history } = message;
    const kind = failure.type === 'error' ? failure.verdict.kind : undefined;
    if (throttlesHandler(failure)) this.noteThrottled();
    else if (kind && kind !== 'blocked' && kind !== 'throttled') this.pacer.noteAccepted();

    const now = this.brokerNow(message);
    const evidence = outcomes?.failed(messageId, history, failure, now);
    const draw = this.runtime.random();
    const situation = { failure, history, settings, evidence, now, draw };
    let action: Action;
    let backoffError: unknown;
    try {
      action = decide(situation);
    } catch (error) {
      backoffError = error;
      const safe = { ...settings, backoff: defaultBackoff, parkingBackoff: undefined };
      action = decide({ ...situation, settings: safe });
    }
    return { action, backoffError, beginsOutage: outcomes?.decided(failure, action, now) ?? false };
  }

  /** In whole milliseconds, as a message stores it. */
  brokerNow({ clockSkewMs }: DecidedMessage): number {
    return Math.floor(this.runtime.clock.now() + clockSkewMs);
  }

  readonly noteThrottled = (): void => {
    if (this.settings.parkInOutage) this.pacer.noteThrottled();
  };
}
