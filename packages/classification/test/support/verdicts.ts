import { classify } from '@holdfast/classification';

export const NOT_SENT = { kind: 'transient', mayHaveSucceeded: false };
export const LOST_RACE = { ...NOT_SENT, conflict: true };
export const CUT_SHORT = { kind: 'transient', mayHaveSucceeded: true };
export const THROTTLED = { kind: 'throttled', mayHaveSucceeded: false };
export const INVALID = { kind: 'permanent', mayHaveSucceeded: false };
export const REJECTED = { ...INVALID, presumed: true };
export const FATAL = { kind: 'permanent', mayHaveSucceeded: true };
export const MISCONFIGURED = { kind: 'misconfigured', mayHaveSucceeded: false };
export const MISMATCHED = { kind: 'misconfigured', mayHaveSucceeded: true };
export const BLOCKED = { kind: 'blocked', mayHaveSucceeded: false };
export const CANCELLED = { kind: 'cancelled', mayHaveSucceeded: true };
export const UNKNOWN = { kind: 'unknown', mayHaveSucceeded: true };

export async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error('The call was meant to fail.');
}

export const verdictOn = async (call) => classify(await failureOf(call));

export const errorWith = (fields, message = 'failed') => Object.assign(new Error(message), fields);
