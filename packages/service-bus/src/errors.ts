import { exponential } from '@holdfast/backoff';

/** The waits between tries at a broker that keeps refusing. */
export const brokerBackoff = exponential({ initialMs: 250, maxMs: 10_000 });

/** Whether the SDK's error has one of these codes. After its own retries it throws them all together. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  const { code, errors } = (error ?? {}) as { code?: string; errors?: unknown };
  return Array.isArray(errors)
    ? errors.some((inner) => hasCode(inner, ...codes))
    : codes.includes(code ?? '');
}

export const isLockLost = (error: unknown): boolean =>
  hasCode(error, 'MessageLockLost', 'SessionLockLost');
