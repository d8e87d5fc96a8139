export { verificationTriggers, type VerificationTriggersOptions } from './host/triggers';
export type { VerifyOptions } from './options';
export type { CheckResult, NotTriedReason, QueueFacts, Verification } from './result';
export { verify } from './verify';
