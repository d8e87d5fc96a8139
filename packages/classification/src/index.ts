export { findInChain, hasInChain } from './causes';
export {
  classify,
  createClassifier,
  type ClassifierOptions,
  type ClassifierRule,
} from './classify';
export { declaredReasonOf, hadNoEffect, isDeclaredPermanent } from './declared';
export {
  DEAD_LETTER_REASONS,
  OutcomeUnknownError,
  PermanentError,
  ResultError,
  RetryLater,
  TransientError,
  type PermanentErrorOptions,
  type RetryLaterOptions,
  type TransientErrorOptions,
} from './errors';
export { Judge, judgeRules, type JudgeOptions } from './judge';
export { annotate, breakerNotes, latestNote, type BreakerNotes, type BreakerRecord } from './notes';
export { ensureOk, throwIfFailure, HttpError, isResponse } from './response';
export {
  isRateLimited,
  isRetryLater,
  type Classifier,
  type FailureKind,
  type Verdict,
} from './verdict';
export { verdictOf } from './verdict-of';
