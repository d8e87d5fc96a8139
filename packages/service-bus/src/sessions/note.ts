// The stored format of a session note. See docs/formats.md.
import { fingerprint } from '@holdfast/core';
import type { History } from '@holdfast/recovery';

/** What is remembered about the message at the head of a session, which cannot carry it itself. */
export interface Note {
  sequenceNumber: string;
  history: History;
  /** When its next try is due, by the broker's clock. */
  dueAt: number;
  /** Its handler was started. Whoever reads this knows that the run never ended. */
  isRunning: boolean;
}

const FORMAT = 1;

/** The session whose state holds the note. It has no messages, so no receiver is ever given it. */
export const noteSessionOf = (sessionId: string): string =>
  `holdfast-note-${fingerprint([sessionId])}`;

export const encodeNote = (note: Note): object => ({ holdfastFormat: FORMAT, ...note });

/** A note that is damaged, or in a format that this release does not know, counts as none. */
export function decodeNote(state: unknown): Note | undefined {
  const stored = (state ?? {}) as Partial<Note> & { holdfastFormat?: unknown };
  const { holdfastFormat, sequenceNumber, history, dueAt, isRunning } = stored;
  if (holdfastFormat !== FORMAT || typeof sequenceNumber !== 'string') return undefined;
  if (!history || !Number.isSafeInteger(history.attempt) || history.attempt < 1) return undefined;
  if (typeof dueAt !== 'number') return undefined;
  return { sequenceNumber, history, dueAt, isRunning: isRunning === true };
}
