import { annotate, classify } from '@holdfast/classification';
import {
  BasePolicy,
  is,
  optionError,
  SignalScope,
  unknownOutcomeUnder,
  unlessAborted,
  type AttemptContext,
  type CallContext,
  type Policy,
  type Step,
} from '@holdfast/core';

import { unrepeatableHedgeError } from './hedge/errors';
import { RetryPolicy } from './retry/retry';
import { isOutcomeUnknown } from './retry/unrepeatable';

type AnyPolicy = Policy<CallContext, unknown>;

type ContextOf<Policies> = Policies extends readonly [Policy<infer Context, unknown>, ...infer Rest]
  ? Context & ContextOf<Rest>
  : CallContext;

type SubstituteOf<One> = One extends { readonly _altReturn: infer Substitute } ? Substitute : never;

const isPolicy = is.withMethods('a policy', 'execute');

/** Another library's policy as a step. It speaks in signals, so this is where one has to be made. */
function linkForeign(policy: AnyPolicy, next: Step): Step {
  const inward = unlessAborted(next);
  return async (call, scope, attempt) => {
    // Its retry throws only the last failure, which must not pass for the whole call's.
    let mayHaveSucceeded = false;
    // Nor may its retry repeat a call that is in doubt, or its timeout hide one.
    let inDoubt: unknown;
    let ownSignal: AbortSignal | undefined;
    const doubt = (): unknown => inDoubt ?? unknownOutcomeUnder(ownSignal);

    function tryOnce(context: AttemptContext): Promise<unknown> {
      if (doubt()) return Promise.reject(doubt());
      ownSignal = context.signal === scope.signal ? undefined : context.signal;
      const inner = ownSignal ? new SignalScope(ownSignal, scope) : scope;
      return inward(call, inner, context.attempt ?? attempt).catch((error: unknown) => {
        mayHaveSucceeded ||= classify(error).mayHaveSucceeded;
        if (isOutcomeUnknown(error)) inDoubt = error;
        throw error;
      });
    }
    try {
      return await policy.execute(tryOnce, scope.signal);
    } catch (error) {
      if (doubt() && !isOutcomeUnknown(error)) throw doubt();
      if (mayHaveSucceeded) annotate(error, { mayHaveSucceeded });
      throw error;
    }
  };
}

/** The single policies in one, looking through our pipelines and cockatiel's `wrap`. */
function partsOf(policy: AnyPolicy): AnyPolicy[] {
  const inner = policy instanceof Pipeline ? policy.policies : Reflect.get(policy, 'wrapped');
  return Array.isArray(inner) ? inner.flatMap(partsOf) : [policy];
}

// cockatiel numbers a circuit's states, and 0 is closed.
const isForeignOpenCircuit = (policy: AnyPolicy): boolean =>
  !(policy instanceof BasePolicy) && Reflect.get(policy, 'state') > 0;

/** Several policies as one. */
export class Pipeline<Context extends CallContext, Substitute> extends BasePolicy<
  Context,
  Substitute
> {
  /** @internal */
  readonly policies: readonly AnyPolicy[];

  constructor(policies: readonly AnyPolicy[]) {
    super();
    this.policies = policies;
    for (const [index, policy] of policies.entries()) {
      if (!isPolicy.accepts(policy))
        throw optionError('compose', `argument ${index + 1}`, isPolicy.must, policy);
    }
    const parts = partsOf(this);
    const forbidsRepeating = parts.some(
      (one) => one instanceof RetryPolicy && one.forbidsRepeating,
    );
    if (forbidsRepeating && parts.some((one) => 'isHedge' in one)) throw unrepeatableHedgeError();
  }

  /**
   * Our own policies answer for themselves.
   * @internal
   */
  override get isIdle(): boolean {
    return !partsOf(this).some(isForeignOpenCircuit);
  }

  /** @internal */
  link(next: Step): Step {
    const linked = this.policies.reduceRight<Step>(
      (inner, policy) =>
        policy instanceof BasePolicy ? policy.around(inner) : linkForeign(policy, inner),
      next,
    );
    return this.observed(linked);
  }
}

/** Joins policies, ours or cockatiel's, into one. The first is the outermost. */
export function compose<Policies extends readonly AnyPolicy[]>(
  ...policies: Policies
): Pipeline<ContextOf<Policies>, SubstituteOf<Policies[number]>> {
  return new Pipeline(policies);
}
