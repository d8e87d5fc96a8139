import { findInChain, HttpError, isResponse } from '@holdfast/classification';

function ownResponse(link: unknown): Response | undefined {
  if (link instanceof HttpError) return link.response;
  return isResponse(link) ? link : undefined;
}

/** The response that a result is, or that a failure or one of its causes carries. */
export const responseIn = (outcome: unknown): Response | undefined =>
  findInChain(outcome, ownResponse);

/** Frees the connection behind a response that nobody will read, unless `successor` passes it on. */
export function release(outcome: unknown, successor?: unknown): void {
  // fetch has a web stream here, and node-fetch a Node one.
  const body: { cancel?(): Promise<void>; destroy?(): void } | null | undefined =
    responseIn(outcome)?.body;
  if (!body || body === responseIn(successor)?.body) return;
  // It fails if someone is reading the body after all, and then it is theirs to finish.
  body.cancel?.().catch(() => {});
  body.destroy?.();
}
