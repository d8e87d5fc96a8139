import type { Classifier, Verdict } from '@holdfast/classification';
import { describeError, type ErrorDescription } from '@holdfast/core';

import { UnreadableBodyError } from '../body/errors';
import { failureOf, type Failure, type Refusal } from '../decision/failure';
import type { Lease } from '../lease/lease';

/** A failure, with the words for its log line and its dead letter. */
export interface FailedRun {
  failure: Failure;
  thrown?: unknown;
  error?: ErrorDescription;
  detail?: string;
}

const REFUSALS: Record<Refusal['type'], ErrorDescription> = {
  expired: { type: 'MessageExpired', message: 'The message expired before this try.' },
  'wrong-retry-queue': {
    type: 'WrongRetryQueue',
    message:
      'This copy belongs to another subscription. Give each subscription a retry queue of its own.',
  },
  'suspected-crash': {
    type: 'NoVerdict',
    message:
      'The message came back twice without being settled: the process crashed or lost the lock while holding it.',
  },
  'would-repeat': {
    type: 'OutcomeUnknownError',
    message:
      'The message came back unsettled after a call that must not be repeated. Check its outcome first.',
  },
  'not-started': { type: 'NotStarted', message: 'There was no time left to start the handler.' },
};

const NO_VERDICT: Partial<Verdict> = {};

export function refused(refusal: Refusal): FailedRun {
  return { failure: refusal, error: { ...REFUSALS[refusal.type] } };
}

export function threw(
  thrown: unknown,
  { endedBy }: Lease,
  classifier: Classifier,
  sinceNote: number,
): FailedRun {
  if (thrown instanceof UnreadableBodyError) {
    const error = describeError(thrown, { withStack: false });
    return { failure: { type: 'unreadable-body' }, thrown, error, detail: thrown.detail };
  }
  const failure = failureOf(thrown, classifier, sinceNote);
  // A stack helps to find a bug. In an outage it would only be the same 20 lines for every message.
  const { kind, reason } = failure.type === 'error' ? failure.verdict : NO_VERDICT;
  const error = describeError(thrown, { withStack: kind === 'permanent' || kind === 'unknown' });
  // Giving such a message back would repeat a call that must not be repeated.
  const mustNotRepeat = reason === 'OutcomeUnknown' && endedBy !== 'lock-lost';
  const isInterrupted = endedBy && !mustNotRepeat;
  return {
    failure: isInterrupted ? { type: 'interrupted', reason: endedBy } : failure,
    thrown,
    error,
  };
}

/** The name of a failure in logs and metrics. */
export function failureKindOf(failure: Failure): string {
  if (failure.type === 'error') return failure.verdict.kind;
  return failure.type === 'suspected-crash' ? 'no-verdict' : failure.type;
}
