export {
  isTryLater,
  type Action,
  type DeadLetter,
  type DeadLetterReason,
  type History,
} from './decision/action';
export { logPolicyEvents } from './handler/policy-log';
export { logFields } from './handler/context';
export { decide } from './decision/decide';
export { givenBack, type Delivery, type Outcome } from './delivery';
export { failureOf, type Failure, type InterruptionReason } from './decision/failure';
export {
  handlerRules,
  type Handler,
  type HandlerContext,
  type HandlerOptions,
  type ReceivedMessage,
} from './handler/handler';
export { processInPlace, type Wait } from './in-place';
export { Interruption } from './interruption';
export { Processor } from './processor';
export { unsettled } from './report';
export {
  recoverySettings,
  withShortParking,
  type RetryOptions,
  type RecoverySettings,
} from './decision/settings';
export { InFlight } from './worker/in-flight';
export { CircuitPause, LOOK_AGAIN_MS } from './worker/circuit-pause';
export { LockKeeper, type HeldLock } from './lease/lock-keeper';
export {
  brokerBackoff,
  workerControlRules,
  workerControls,
  type Worker,
  type WorkerControls,
} from './worker/worker';
