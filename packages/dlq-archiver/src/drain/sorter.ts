import { timeout } from '@holdfast/policies';
import { TroubleLog } from '@holdfast/core';
import { brokerIdentity, encodeMessage, isLockLost } from '@holdfast/service-bus';

import { discardText } from '../archive/archive';
import { recordId } from '../archive/ids';
import type { DeadLetterFacts } from '../archive/record';
import type { NewRecord } from '../archive/store';
import { factsOf, freshCopy, senderView, type Place } from '../dead-letter';
import type { Persist } from '../pause';
import type { HeldLetter, Transport } from '../transports/transport';
import { ARCHIVE, checkAction, permitted, type TriageAction } from '../triage/triage';
import type { DrainOptions } from './options';
import type { Fate, Tally } from './tally';

interface Sorted {
  letter: HeldLetter;
  facts: DeadLetterFacts;
  chosen: TriageAction;
}

/** A dead letter that must stay where it is. */
export interface Refused {
  letter: HeldLetter;
  error: unknown;
}

const FATES: Record<TriageAction['action'], Fate> = {
  archive: 'archived',
  discard: 'discarded',
  retry: 'retried',
  reschedule: 'rescheduled',
};

const TRIAGE_TIMEOUT_MS = 30_000;

const staysHere = ({ chosen }: Sorted): boolean =>
  chosen.action === 'archive' || chosen.action === 'discard';

function newRecord({ letter: { message }, facts, chosen }: Sorted): NewRecord {
  const bytes = encodeMessage(message);
  const archivedAt = new Date();
  // The spread comes last: an object that is added to after one is several times as slow to make.
  const entry: NewRecord['entry'] = {
    id: recordId(facts, message),
    status: 'archived',
    archivedAt,
    sizeBytes: bytes.length,
    timesReplayed: 0,
    ...facts,
  };
  if (chosen.action === 'discard') {
    entry.status = 'discarded';
    entry.discardedAt = archivedAt;
    entry.discardReason = discardText(chosen.reason);
  }
  return { entry, bytes, body: message.body };
}

/** Takes a batch through triage, and completes each dead letter once it is stored or sent. */
export class Sorter {
  private readonly triageLimit = timeout({ ms: TRIAGE_TIMEOUT_MS });
  private readonly troubles = new Map<string, TroubleLog>();

  constructor(
    private readonly options: DrainOptions,
    private readonly transport: Transport,
    private readonly tally: Tally,
    private readonly persist: Persist,
  ) {}

  /** Settles all but the refused, also when it throws. */
  async sort(
    letters: HeldLetter[],
    place: Place,
  ): Promise<{ completed: number; refused: Refused[] }> {
    const unsettled = new Set(letters);
    let completed = 0;
    const complete = async (done: Sorted[]): Promise<void> => {
      for (const { letter } of done) unsettled.delete(letter);
      completed += await this.complete(done);
    };
    try {
      const sorted = await Promise.all(letters.map((letter) => this.triage(letter, place)));
      this.options.signal?.throwIfAborted();
      await Promise.all(sorted.map((one) => this.sendBack(one)));
      await complete(sorted.filter((one) => !staysHere(one)));

      const staying = sorted.filter(staysHere);
      const errors = await this.store(staying);
      await complete(staying.filter((one) => !errors.has(one)));
      return { completed, refused: [...errors].map(([{ letter }, error]) => ({ letter, error })) };
    } catch (error) {
      await Promise.allSettled([...unsettled].map((letter) => letter.release()));
      throw error;
    }
  }

  private async triage(letter: HeldLetter, place: Place): Promise<Sorted> {
    const { triage, maxRoundTrips = 3, signal } = this.options;
    const facts = factsOf(letter.message, place);
    if (!triage) return { letter, facts, chosen: ARCHIVE };
    try {
      const deadLetter = structuredClone(facts);
      const message = senderView(letter.message, place);
      const wanted = await this.triageLimit.execute(
        () => triage({ ...deadLetter, message }),
        signal,
      );
      const chosen = permitted(checkAction(wanted), facts, { maxRoundTrips, now: Date.now() });
      return { letter, facts, chosen };
    } catch (error) {
      this.warn(facts, error, 'Triage failed, so the dead letter is archived');
      return { letter, facts, chosen: ARCHIVE };
    }
  }

  private async sendBack(sorted: Sorted): Promise<void> {
    const { letter, facts, chosen } = sorted;
    const { target, expiresAt, replays, roundTrips } = facts;
    if (staysHere(sorted) || target === undefined) return;
    try {
      const copy = freshCopy(letter.message, facts, {
        copyId: brokerIdentity(facts.foundIn, letter.message),
        target,
        expiresAt,
        replays: replays || undefined,
        triages: roundTrips + 1,
      });
      const dueAt = chosen.action === 'reschedule' ? Date.now() + chosen.delayMs : undefined;
      await this.transport.send(target, copy, dueAt);
    } catch (error) {
      this.warn(facts, error, 'A dead letter could not be sent back, so it is archived');
      sorted.chosen = ARCHIVE;
    }
  }

  /** Gives the error of each that was not stored. */
  private async store(staying: Sorted[]): Promise<Map<Sorted, unknown>> {
    const { archive, signal } = this.options;
    const errors = new Map<Sorted, unknown>();
    const records = new Map<Sorted, NewRecord>();
    for (const sorted of staying) {
      try {
        records.set(sorted, newRecord(sorted));
      } catch (error) {
        errors.set(sorted, error);
      }
    }
    const insert = (): Promise<Map<string, unknown>> =>
      archive.store.insert([...records.values()], signal);
    const refused = await this.persist(insert, signal);
    for (const [sorted, { entry }] of records) {
      if (refused.has(entry.id)) errors.set(sorted, refused.get(entry.id));
    }
    return errors;
  }

  // Only what was completed is counted, since any other comes again.
  private async complete(done: Sorted[]): Promise<number> {
    const results = await Promise.allSettled(done.map(({ letter }) => letter.complete()));
    const completed = done.filter(({ facts }, index) => {
      const result = results[index];
      if (result?.status === 'rejected' && !isLockLost(result.reason))
        this.warn(facts, result.reason, 'A dead letter is safe, but was not completed');
      return result?.status === 'fulfilled';
    });
    for (const [action, fate] of Object.entries(FATES)) {
      const ofFate = completed.filter(({ chosen }) => chosen.action === action);
      this.tally.add(
        fate,
        ofFate.map(({ facts }) => facts),
      );
    }
    return completed.length;
  }

  // What goes wrong for one dead letter usually does for thousands.
  private warn(facts: DeadLetterFacts, error: unknown, line: string): void {
    if (this.options.signal?.aborted) return;
    const trouble = this.troubles.get(line) ?? new TroubleLog();
    this.troubles.set(line, trouble);
    const fields = { entity: facts.foundIn, messageId: facts.messageId };
    trouble.failed(this.options.logger, fields, error, line);
  }
}
