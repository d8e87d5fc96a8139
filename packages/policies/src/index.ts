export {
  constant,
  exponential,
  linear,
  steps,
  type Backoff,
  type BackoffOption,
  type ConstantOptions,
  type ExponentialOptions,
  type Jitter,
  type LinearOptions,
  type PortableBackoff,
  type StepsOptions,
} from '@holdfast/backoff';
export {
  circuitBreaker,
  CircuitOpenError,
  type CircuitBreaker,
  type CircuitBreakerOptions,
  type CircuitRecord,
  type CircuitState,
  type CircuitStore,
  type FailureRateOptions,
  type StoredCircuit,
  type StoredCircuits,
} from '@holdfast/circuit-breaker';
export {
  classify,
  createClassifier,
  ensureOk,
  HttpError,
  OutcomeUnknownError,
  PermanentError,
  ResultError,
  RetryLater,
  TransientError,
  type Classifier,
  type ClassifierOptions,
  type ClassifierRule,
  type FailureKind,
  type PermanentErrorOptions,
  type RetryLaterOptions,
  type TransientErrorOptions,
  type Verdict,
} from '@holdfast/classification';
export {
  HoldfastError,
  OptionError,
  type CallContext,
  type Clock,
  type FailureEvent,
  type Logger,
  type LoggerOption,
  type Policy,
  type Subscription,
  type SuccessEvent,
  type Timer,
} from '@holdfast/core';
export { bulkhead, BulkheadFullError, type BulkheadOptions, type BulkheadPolicy } from './bulkhead';
export { chaos, ChaosError, type ChaosOptions, type ChaosPolicy, type InjectEvent } from './chaos';
export { compose, type Pipeline } from './compose';
export { fallback, type FallbackOptions, type FallbackPolicy } from './fallback';
export type { HedgeEvent, HedgeOptions, HedgePolicy } from './hedge/hedge';
export type { KeyedOptions, KeyedPolicies } from './keyed/keyed';
export { hedge, keyed, rateLimit } from './on-first-use';
export { RateLimitedError } from './rate-limit/errors';
export type { RateLimitedEvent, RateLimitOptions, RateLimitPolicy } from './rate-limit/rate-limit';
export type { LimitShare, LimitStore, ShareUser } from './rate-limit/store';
export {
  retry,
  type GiveUpEvent,
  type RetryContext,
  type RetryEvent,
  type RetryPolicy,
} from './retry/retry';
export { retryBudget, type RetryBudget, type RetryBudgetOptions } from './retry/budget';
export type { RetryOptions } from './retry/options';
export { timeout, TimeoutError, type TimeoutOptions, type TimeoutPolicy } from './timeout/timeout';
