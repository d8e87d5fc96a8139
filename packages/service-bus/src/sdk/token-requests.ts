import { contextOf } from './shapes';

// Enough to open many links at once, and few enough for the one link that carries the requests.
const LOCKS = 64;

/**
 * Before it opens a link the SDK sends the broker a token, under one lock for the whole client.
 * So it opens one link per round trip, and each session and each peeked entity needs a link.
 * The requests are independent, so this spreads them over many locks.
 */
export function sendTokensSideBySide(client: object): void {
  const context = contextOf(client) as { negotiateClaimLock: string };
  let name = context.negotiateClaimLock;
  Object.defineProperty(context, 'negotiateClaimLock', {
    get: () => `${name}-${Math.floor(Math.random() * LOCKS)}`,
    // The SDK renames the lock when it reconnects.
    set: (renamed: string) => (name = renamed),
  });
}
