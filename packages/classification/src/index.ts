export { findInChain, hasInChain } from './causes';
export {
  classify,
  createClassifier,
  type ClassifierOptions,
  type ClassifierRule,
} from './classify';
export { hadNoEffect, isDeclaredPermanent } from './declared';
export {
  OutcomeUnknownError,
  PermanentError,
  TransientError,
  type TransientErrorOptions,
} from './errors';
export { Judge, judgeRules, type JudgeOptions } from './judge';
export { annotate, breakerNotes, latestNote, type BreakerNotes, type BreakerRecord } from './notes';
export { ensureOk, HttpError, isResponse, type ResponseLike } from './response';
export type { Classifier, FailureKind, Verdict } from './verdict';
export { verdictOf } from './verdict-of';
