export type { Alert, AlertCause, AlertChannel, AlertClaims } from './alerts';
export { sleep, systemClock, type Clock, type Timer } from './clock';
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
  instrumented,
  setInstrumentation,
  telemetry,
  type Attempt,
  type AttemptResult,
  type Instrumentation,
  type TelemetryEvent,
} from './instrumentation';
export { defaultLogger, log, type Logger, type LogLevel } from './logger';
export { checkOptions, is, optionError, type Rule, type Rules } from './options';
export type { CallContext, Policy } from './policy';
export { neverAborted, onAbort } from './signals';
