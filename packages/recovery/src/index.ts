export { UnreadableBodyError } from './body/errors';
export { declaresGzip } from './body/gzip';
export { parseJson } from './body/json';
export { readBody, readText, type DeclaredBody } from './body/read';
export { writeText } from './body/write';
export {
  isTryLater,
  type Action,
  type DeadLetter,
  type DeadLetterReason,
  type History,
  type TryLater,
} from './decision/action';
export { deadLetterReasonOf, decide } from './decision/decide';
export { Decider } from './decision/decider';
export { failureOf, type Failure, type Refusal } from './decision/failure';
export {
  recoverySettings,
  settingsFor,
  withShortParking,
  type RecoverySettings,
  type RetryOptions,
} from './decision/settings';
export {
  handlerRules,
  type DeadLetterEvent,
  type BodyOption,
  type Handler,
  type HandlerContext,
  type HandlerOptions,
  type Middleware,
  type ReceivedMessage,
} from './handler/handler';
export type { BodyOf, BodySource } from './handler/body-type';
export { defaultKeyOf } from './handler/context';
export { withMiddleware } from './handler/middleware';
export { logPolicyEvents } from './handler/policy-log';
export { behindBacklog } from './pacing/limit-backlog';
export { inPlace } from './in-place';
export { Lease, type Hold } from './lease/lease';
export { LockKeeper, lockLeftMs, type HeldLock } from './lease/lock-keeper';
export {
  checkStep,
  stepsIdOf,
  type ErasedSteps,
  type Inbox,
  type Json,
  type Once,
  type OnceOptions,
  type StepContext,
  type StepRequest,
  type StepSummary,
  type StepWork,
} from './once/inbox';
export { problemIn, StepBlockedError, stepText } from './once/step-blocked';
export {
  isGivenBack,
  type Arrangement,
  type BeforeEdit,
  type DeadLetterSettlement,
  type Delivery,
  type HandlerSlots,
  type Outcome,
  type Received,
  type Redelivery,
  type Settlement,
} from './ports';
export { carryOut, Processor } from './processor';
export { logFields, logUnprocessed } from './report';
export { CircuitPause, LOOK_AGAIN_MS } from './worker/circuit-pause';
export {
  brokerBackoff,
  workerControlRules,
  type Worker,
  type WorkerControls,
  type WorkerStatus,
} from './worker/controls';
export { WorkerContext, type Consumer } from './worker/worker-context';
