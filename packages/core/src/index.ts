export type { Alert, AlertCause, AlertChannel, AlertClaims } from './alerts';
export {
  backgroundClock,
  LONGEST_TIMER_MS,
  sleep,
  systemClock,
  type Clock,
  type Timer,
} from './clock';
export {
  describeError,
  errorLine,
  maskSecrets,
  safeText,
  truncate,
  type ErrorDescription,
} from './error-text';
export { HoldfastError, OptionError } from './errors';
export { Emitter, notify, type Event, type Subscription } from './events';
export {
  ALERT_RETRY_NAME,
  instrumented,
  setInstrumentation,
  telemetry,
  type Attempt,
  type AttemptResult,
  type Instrumentation,
  type TelemetryEvent,
} from './instrumentation';
export { loggable } from './loggable';
export { defaultLogger, log, type Logger, type LogLevel } from './logger';
export { checkOptions, is, optionError, type Rule, type Rules } from './options';
export type { CallContext, Policy } from './policy';
export { neverAborted, onAbort } from './signals';
export {
  BasePolicy,
  type FailureEvent,
  type FailureFilter,
  type SuccessEvent,
} from './base-policy';
export { SignalScope, UNBOUNDED, type AttemptContext, type Scope } from './scope';
export { refuse, unlessAborted, type Call, type Step } from './step';
