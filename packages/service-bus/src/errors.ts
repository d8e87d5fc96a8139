import { classify } from '@holdfast/classification';

/** Whether the SDK's error has one of these codes. After its own retries it throws them all together. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  const { code, errors } = (error ?? {}) as { code?: string; errors?: unknown };
  return Array.isArray(errors)
    ? errors.some((inner) => hasCode(inner, ...codes))
    : codes.includes(code ?? '');
}

export const isLockLost = (error: unknown): boolean =>
  hasCode(error, 'MessageLockLost', 'SessionLockLost');

/** Whether the broker objects to the request itself, as opposed to being unable to serve it. */
export function isCalledInvalid(refusal: unknown): boolean {
  const { kind } = classify(refusal);
  return hasCode(refusal, 'GeneralError') && (kind === 'permanent' || kind === 'misconfigured');
}
