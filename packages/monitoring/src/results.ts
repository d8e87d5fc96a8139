import type { AttemptResult } from '@holdfast/core';

/** The handler threw `RetryLater` and the message waits, which is no failure. */
export const isRequestedWait = ({ action, failureKind }: AttemptResult): boolean =>
  action === 'park' && failureKind === 'retry-later';
