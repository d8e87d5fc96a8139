import { BoundedMap } from '@holdfast/core';
import type { BrokerMessage } from '@holdfast/service-bus';

// A session that another instance took over is never taken out again.
const MAX_SESSIONS = 10_000;

const sessionOf = ({ fields }: BrokerMessage): string => String(fields.sessionId);

/**
 * The messages that one function left unsettled when it released their sessions. The host finds a
 * session by its id alone, so it may have released another function's, and then goes on with our
 * next message. Only the return of one that was left proves that the session was accepted anew.
 */
export class UnsettledMessages {
  private readonly bySession = new BoundedMap<string, Set<string>>(MAX_SESSIONS);

  /** Takes messages of one session. */
  add(messages: BrokerMessage[]): void {
    const [first] = messages;
    if (!first) return;
    const left = this.bySession.get(sessionOf(first)) ?? new Set();
    for (const { sequenceNumber } of messages) left.add(sequenceNumber);
    this.bySession.set(sessionOf(first), left);
  }

  /** If so, it must be left as well. Should it be the session's first after all, it comes straight back. */
  mayPassAnother(message: BrokerMessage): boolean {
    const left = this.bySession.get(sessionOf(message));
    if (left && !left.has(message.sequenceNumber)) return true;
    this.bySession.delete(sessionOf(message));
    return false;
  }
}
