export {
  verificationTriggers,
  verify,
  type CheckResult,
  type NotTriedReason,
  type QueueFacts,
  type Verification,
  type VerificationTriggersOptions,
  type VerifyOptions,
} from './index';
