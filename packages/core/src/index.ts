export type { Alert, AlertCause, AlertChannel, AlertClaims } from './telemetry/alerts';
export {
  backgroundClock,
  LONGEST_TIMER_MS,
  sleep,
  systemClock,
  type Clock,
  type Timer,
} from './async/clock';
export {
  describeError,
  errorLine,
  maskSecrets,
  maskValue,
  safeText,
  truncate,
  withMessage,
  type ErrorDescription,
} from './text/error-text';
export { BoundedMap } from './bounded-map';
export { HoldfastError, OptionError } from './errors';
export { Emitter, notify, type Event, type Subscription } from './async/events';
export {
  ALERT_RETRY_NAME,
  instrumented,
  setInstrumentation,
  telemetry,
  type Attempt,
  type AttemptResult,
  type Instrumentation,
  type OutageChange,
  type TelemetryEvent,
} from './telemetry/instrumentation';
export { loggable } from './telemetry/loggable';
export { lineLogger, type LineSink } from './telemetry/line-logger';
export type { Logger, LoggerOption, LogLevel } from './telemetry/log-port';
export { log, toLogger } from './telemetry/logger';
export { checkOptions, didYouMean, is, optionError, type Rule, type Rules } from './options';
export { ownedBy, type Evictable, type KeyTag, type PolicyOwner } from './policy/owner';
export type { Limiter } from './policy/limiter';
export type { CallContext, Policy } from './policy/policy';
export { neverAborted, onAbort } from './async/signals';
export {
  BasePolicy,
  type FailureEvent,
  type FailureFilter,
  type SuccessEvent,
} from './policy/base-policy';
export { SignalScope, unknownOutcomeUnder, type AttemptContext, type Scope } from './policy/scope';
export { refuse, unlessAborted, type Call, type Step } from './policy/step';
export { systemRuntime, type Runtime } from './async/runtime';
export { LinkedQueue, type Place } from './async/linked-queue';
export { Slots } from './async/slots';
export { waitAtMost, waitUnless } from './async/wait';
export { TroubleLog } from './telemetry/trouble-log';
export { counted, durationText, figure, printable, printableLines } from './text/display';
export { fingerprint } from './text/fingerprint';
export { currentCaller, reportThrottled, runAs, trackCallers, type Caller } from './policy/caller';
export {
  areUnrepeatableCallsExpected,
  currentUnrepeatableCalls,
  expectUnrepeatableCalls,
  isInUnrepeatableCall,
  runUnrepeatable,
  uncountedCalls,
  UnrepeatableCalls,
  watchUnrepeatableCalls,
} from './policy/unrepeatable-calls';
