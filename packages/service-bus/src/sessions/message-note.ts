import type { BrokerMessage } from '../codec/message';
import type { Note } from './note';
import type { NoteStore } from './note-store';

const ANSWER_WITHIN_MS = 5_000;

/** The note of one delivery. If the broker cannot be asked, the message goes on without. */
export class MessageNote {
  /** What the store holds for this message, as far as we know. */
  stored: Note | undefined;
  private isUnreadable = false;
  private hasNotedRun = false;

  constructor(
    private readonly message: BrokerMessage,
    private readonly store: NoteStore,
    private readonly timeLeftMs: () => number,
    private readonly onTrouble: (error: unknown) => void,
  ) {}

  async read(): Promise<Note | undefined> {
    this.isUnreadable = !(await this.call(async (sessionId, limitMs) => {
      const note = await this.store.read(sessionId, limitMs);
      if (note?.sequenceNumber === this.message.sequenceNumber) this.stored = note;
    }));
    return this.stored;
  }

  /** Says whether it is stored. `undefined` removes the note. */
  async write(content: Omit<Note, 'sequenceNumber'> | undefined): Promise<boolean> {
    // A note that could not be read may know more than we do.
    if (this.isUnreadable) return false;
    const note = content && { ...content, sequenceNumber: this.message.sequenceNumber };
    return this.call(async (sessionId, limitMs) => {
      await this.store.write(sessionId, note, limitMs);
      this.stored = note;
      this.hasNotedRun = note?.isRunning ?? false;
    });
  }

  /** Removes a finished message's note. One that goes back must not be taken for a crashed one. */
  async close(isGivenBack: boolean): Promise<void> {
    if (!isGivenBack) await this.write(undefined);
    else if (this.stored && this.hasNotedRun)
      await this.write({ ...this.stored, isRunning: false });
  }

  private async call(
    work: (sessionId: string, limitMs: number) => Promise<void>,
  ): Promise<boolean> {
    const limitMs = Math.max(0, Math.min(ANSWER_WITHIN_MS, this.timeLeftMs()));
    try {
      await work(String(this.message.fields.sessionId), limitMs);
      return true;
    } catch (error) {
      this.onTrouble(error);
      return false;
    }
  }
}
