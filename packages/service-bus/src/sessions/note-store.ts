import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { HoldfastError, waitAtMost, type Clock } from '@holdfast/core';

import { receiverOptions } from '../codec/sdk';
import type { ServiceBusLease } from '../sdk/client';
import { clearSessionState } from '../sdk/session-state';
import { decodeNote, encodeNote, noteSessionOf, type Note } from './note';

type Call<Result> = (
  receiver: ServiceBusSessionReceiver,
  options: { abortSignal: AbortSignal },
) => Promise<Result>;

/**
 * Keeps an entity's session notes. A session's own state belongs to the user, so its note is the
 * state of another session. That takes no right beyond Listen. It connects on first use.
 */
export class NoteStore {
  private connection: ServiceBusLease | undefined;

  constructor(
    private readonly connect: () => ServiceBusLease,
    private readonly entity: string,
    private readonly clock: Clock,
  ) {}

  async read(sessionId: string, limitMs: number): Promise<Note | undefined> {
    const read: Call<unknown> = (receiver, options) => receiver.getSessionState(options);
    return decodeNote(await this.within(limitMs, sessionId, read));
  }

  /** Without a note, it removes the one that is there. */
  write(sessionId: string, note: Note | undefined, limitMs: number): Promise<void> {
    return this.within(limitMs, sessionId, (receiver, options) =>
      note
        ? receiver.setSessionState(encodeNote(note), options)
        : clearSessionState(receiver, options),
    );
  }

  async close(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    await connection?.release();
  }

  private async within<Result>(
    limitMs: number,
    sessionId: string,
    call: Call<Result>,
  ): Promise<Result> {
    const timeout = new AbortController();
    let answer: { result: Result } | undefined;
    const calling = this.onNoteSession(sessionId, call, timeout.signal);
    await waitAtMost(
      limitMs,
      calling.then((result) => (answer = { result })),
      this.clock,
    );
    if (answer) return answer.result;
    // A write that came later could overwrite a newer one.
    timeout.abort();
    throw new HoldfastError(`The broker did not answer within ${Math.round(limitMs)} ms.`);
  }

  private async onNoteSession<Result>(
    sessionId: string,
    call: Call<Result>,
    abortSignal: AbortSignal,
  ): Promise<Result> {
    const { client } = (this.connection ??= this.connect());
    const options = { ...receiverOptions, abortSignal };
    const receiver = await client.acceptSession(this.entity, noteSessionOf(sessionId), options);
    try {
      return await call(receiver, { abortSignal });
    } finally {
      await receiver.close().catch(() => undefined);
    }
  }
}
