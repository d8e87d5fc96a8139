import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

import { Refusal } from './failure';

const TICKET_LIFE_MS = 120_000;

const newSecret = (): string => randomBytes(32).toString('base64url');
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

const hasBearer = ({ headers }: IncomingMessage, secret: string): boolean =>
  timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${secret}`));

/**
 * `Host` is checked against DNS rebinding, and `Origin` against requests from other sites.
 * A browser sends `Origin` with every POST.
 */
export function requireSameOrigin({ headers, method }: IncomingMessage, origin: string): void {
  if (headers.host !== new URL(origin).host)
    throw new Refusal('forbidden', `The console answers only at ${origin}.`);
  if (headers.origin === undefined ? method !== 'GET' : headers.origin !== origin)
    throw new Refusal('forbidden', `This request needs the header "Origin: ${origin}".`);
}

/** The secrets of one launch. */
export class Access {
  readonly token = newSecret();
  private ticket?: { secret: string; expiresAt: number };

  /**
   * A browser is opened by a command line, which other users of the machine can read. So it is
   * given a ticket, which can be exchanged for the token once.
   */
  issueTicket(): string {
    this.ticket = { secret: newSecret(), expiresAt: Date.now() + TICKET_LIFE_MS };
    return this.ticket.secret;
  }

  redeemTicket(request: IncomingMessage): string {
    const { ticket } = this;
    if (!ticket || ticket.expiresAt < Date.now() || !hasBearer(request, ticket.secret))
      throw new Refusal('token', 'This address has been used, or is too old.');
    this.ticket = undefined;
    return this.token;
  }

  requireToken(request: IncomingMessage): void {
    if (!hasBearer(request, this.token))
      throw new Refusal('token', "This request lacks the console's token.");
  }
}
