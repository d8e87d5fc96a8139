/** Whether the SDK's error has one of these codes. After its own retries it throws them all together. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  const { code, errors } = (error ?? {}) as { code?: string; errors?: unknown };
  return Array.isArray(errors)
    ? errors.some((inner) => hasCode(inner, ...codes))
    : codes.includes(code ?? '');
}

export const isLockLost = (error: unknown): boolean =>
  hasCode(error, 'MessageLockLost', 'SessionLockLost');
