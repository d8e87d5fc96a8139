/*
 * Before it opens a link the SDK sends the broker its token, one request at a time for the whole
 * client. A session needs a link of its own, so a client accepts at most one session per round trip,
 * however many are asked for at once. A token holds for the connection, so one that the broker has
 * just accepted need not be sent again.
 */

const ACCEPTED_FOR_MS = 1_000;

export type PutToken = (audience: string, token: string, ...others: unknown[]) => Promise<unknown>;

/** `currentLink` gives the link for token requests, which is replaced with the connection. */
export function withoutRepeatedTokens(putToken: PutToken, currentLink: () => unknown): PutToken {
  let last: { key: string; link: unknown; at: number; answer: unknown } | undefined;
  return async (audience, token, ...others) => {
    const request = { key: `${audience} ${token}`, link: currentLink(), at: performance.now() };
    if (
      last?.key !== request.key ||
      last.link !== request.link ||
      request.at - last.at > ACCEPTED_FOR_MS
    )
      last = { ...request, answer: await putToken(audience, token, ...others) };
    return last.answer;
  };
}
