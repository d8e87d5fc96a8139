// Calls under `retry({ idempotent: false })` that are no step of `once` are known only to this process.
import { hasInChain, OutcomeUnknownError } from '@holdfast/classification';
import {
  areUnrepeatableCallsExpected,
  BoundedMap,
  uncountedCalls,
  UnrepeatableCalls,
} from '@holdfast/core';

import { isTryLater } from '../decision/action';
import { defaultKeyOf } from '../handler/context';
import type { Try } from '../handler/try';
import type { Lease } from '../lease/lease';
import { isGivenBack, type Delivery, type Outcome } from '../ports';
import { logAbout, type Subject } from '../report';

interface UnsettledRun {
  readonly calls: UnrepeatableCalls;
  readonly lease: Lease;
  isGivenBack?: true;
}

// Far more than are ever in flight. The rest are messages that went to another instance.
const MAX_REMEMBERED = 10_000;

// An operator's replay of an unknown outcome is meant to run again.
const keyOf = (delivery: Delivery): string =>
  `${defaultKeyOf(delivery)} ${delivery.history.rerunUpTo}`;

const mayHaveTakenEffect = ({ unresolved, succeeded }: UnrepeatableCalls): boolean =>
  unresolved + succeeded > 0;

/**
 * The error that a failed run ends with. It must not simply run again if it leaves a step or a call in doubt,
 * or was interrupted after one. Without `calls`, any uncounted call may have been its own.
 */
export function errorAfter(
  thrown: unknown,
  { lease, stepInDoubt }: Try,
  calls?: UnrepeatableCalls,
): unknown {
  const isInDoubt =
    stepInDoubt ??
    (lease.endedBy ? mayHaveTakenEffect(calls ?? uncountedCalls) : calls?.unresolved);
  if (!isInDoubt || hasInChain(thrown, 'isOutcomeUnknownError', true)) return thrown;
  return new OutcomeUnknownError(
    'A call that must not be repeated may have taken effect. Check its outcome first.',
    { cause: thrown },
  );
}

/** After a rate limit's refusal a handler runs again from its start. This gives the error if it must not. */
export function errorAfterRefusal(
  refusal: unknown,
  calls = uncountedCalls,
): OutcomeUnknownError | undefined {
  if (!mayHaveTakenEffect(calls)) return undefined;
  return new OutcomeUnknownError(
    'A rate limit refused the handler after a call that must not be repeated, so it cannot run again. ' +
      'Make that call a step of once, or raise maxWaitMs.',
    { cause: refusal },
  );
}

/** Keeps a handler from running a message again that the broker brings back after such a call. */
export class RepeatGuard {
  /** The messages that have made a call, and are not settled. */
  private readonly unsettled = new BoundedMap<string, UnsettledRun>(MAX_REMEMBERED);

  /** The count for one run of the handler. There is none in a process that makes no such calls. */
  callsOf(delivery: Delivery, lease: Lease): UnrepeatableCalls | undefined {
    return areUnrepeatableCallsExpected() ? this.newCalls(delivery, lease) : undefined;
  }

  wouldRepeat(delivery: Delivery): boolean {
    const run = this.runOf(delivery);
    if (!run || !mayHaveTakenEffect(run.calls)) return false;
    // Otherwise this is another message with the same id and body.
    return delivery.deliveryCount > 1 || run.isGivenBack || run.lease.endedBy !== undefined;
  }

  /** Call it at the end of each try, with what was decided and what came of it. */
  tryEnded(subject: Subject, decided: Outcome, outcome: Outcome): void {
    const run = this.runOf(subject.delivery);
    if (!run) return;
    if (isGivenBack(outcome) && !isTryLater(decided) && mayHaveTakenEffect(run.calls)) {
      run.isGivenBack = true;
      const line =
        'Message given back to the broker after a call that must not be repeated. Another instance would repeat it: make the call a step of once';
      logAbout(subject, 'error', {}, line);
    } else this.unsettled.delete(keyOf(subject.delivery));
  }

  private runOf(delivery: Delivery): UnsettledRun | undefined {
    return this.unsettled.size > 0 ? this.unsettled.get(keyOf(delivery)) : undefined;
  }

  private newCalls(delivery: Delivery, lease: Lease): UnrepeatableCalls {
    const { unsettled } = this;
    const calls: UnrepeatableCalls = new UnrepeatableCalls(() => {
      // A handler that ignores its signal can get here when another is already running the message.
      if (lease.endedBy) return false;
      unsettled.set(keyOf(delivery), { calls, lease });
      return true;
    });
    return calls;
  }
}
