import type { AttemptResult } from '@holdfast/core';

/** The handler threw `RetryLater` or met a rate limit, and the message waits, which is no failure. */
export const isRequestedWait = ({ action, failureKind }: AttemptResult): boolean =>
  action === 'park' && (failureKind === 'retry-later' || failureKind === 'rate-limited');
