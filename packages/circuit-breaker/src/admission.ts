import { annotate, hadNoEffect, isRateLimited, type Judge } from '@holdfast/classification';
import { watchUnrepeatableCalls, type Scope, type Subscription } from '@holdfast/core';

import type { Circuit } from './machine/circuit';
import type { CircuitController } from './machine/controller';

/** Reports to the circuit how an admitted call ended, and passes its result on. */
export class Admission {
  private readonly watching: Subscription | undefined;
  private readonly isUnrepeatable: (() => boolean) | undefined;

  constructor(
    private readonly name: string,
    private readonly controller: CircuitController,
    private readonly judge: Judge,
    readonly admitted: Circuit,
    private readonly scope: Scope,
    private readonly isRedelivery: boolean,
  ) {
    // An abort is the call's end as far as the circuit goes: one that hangs would never report back.
    this.watching = scope.watch(() => this.report(scope.reason));
    this.isUnrepeatable = isRedelivery ? watchUnrepeatableCalls() : undefined;
  }

  readonly onValue = (value: unknown): unknown => {
    const failure = this.judge.failureIn(value);
    if (failure) return this.onError(failure);
    this.watching?.dispose();
    if (!this.scope.aborted) this.controller.succeeded(this.admitted);
    return value;
  };

  readonly onError = (error: unknown): never => {
    this.watching?.dispose();
    if (!this.scope.aborted) this.report(error);
    throw error;
  };

  private report(error: unknown): void {
    const { admitted, controller } = this;
    const verdict = this.judge.verdictOn(error, this.scope);
    // Whatever `when` says: our own limit tells nothing about the dependency.
    if (isRateLimited(verdict) || !this.judge.handles(error, this.scope, verdict))
      return controller.inconclusive(admitted);
    // Straight after a good probe, a failure says as much about the request as about the dependency.
    const isOutage = admitted.state === 'half-open' && admitted.successes === 0;
    const circuit = isOutage ? { name: this.name, openedAt: admitted.openedAt } : undefined;
    annotate(error, { circuit, breaker: controller.record });
    const isUnrepeatable = verdict.reason === 'OutcomeUnknown' || this.isUnrepeatable?.() === true;
    controller.failed(admitted, error, {
      isThrottled: verdict.kind === 'throttled',
      retryAfterMs: verdict.retryAfterMs ?? 0,
      isRedelivery: this.isRedelivery,
      isInDoubt: isUnrepeatable && !hadNoEffect(error, verdict),
    });
  }
}
