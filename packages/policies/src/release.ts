import { HttpError, isResponse } from '@holdfast/classification';

/** The response that a result is, or that a failure carries. */
export function responseIn(outcome: unknown): Response | undefined {
  if (outcome instanceof HttpError) return outcome.response;
  return isResponse(outcome) ? outcome : undefined;
}

/** Frees the connection behind a response that nobody will read. */
export function release(outcome: unknown): void {
  // fetch has a web stream here, and node-fetch a Node one.
  const body: { cancel?(): Promise<void>; destroy?(): void } | null | undefined =
    responseIn(outcome)?.body;
  // It fails if someone is reading the body after all, and then it is theirs to finish.
  body?.cancel?.().catch(() => {});
  body?.destroy?.();
}
