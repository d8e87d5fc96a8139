import { timeout, type TimeoutPolicy } from '@holdfast/policies';
import { TroubleLog, type Clock } from '@holdfast/core';
import { brokerIdentity, encodeMessage, isLockLost } from '@holdfast/service-bus';

import { discardText } from '../archive/discard';
import { recordId } from '../archive/ids';
import type { DeadLetterFacts } from '../archive/record';
import type { NewRecord } from '../archive/store';
import { factsOf, freshCopy, senderView, type Place } from '../dead-letter';
import type { OutageRetry } from '../outage-retry';
import type { LockedLetter, Transport } from '../transports/transport';
import {
  ARCHIVE,
  checkAction,
  MAX_ROUND_TRIPS,
  permitted,
  type TriageAction,
} from '../triage/triage';
import type { DrainSettings } from './options';
import type { DrainOutcome, DrainReporter } from './reporter';

interface Triaged {
  letter: LockedLetter;
  facts: DeadLetterFacts;
  chosen: TriageAction;
}

/** A dead letter that must stay where it is. */
export interface Refused {
  letter: LockedLetter;
  error: unknown;
}

const OUTCOMES: Record<TriageAction['action'], DrainOutcome> = {
  archive: 'archived',
  discard: 'discarded',
  retry: 'retried',
  reschedule: 'rescheduled',
};

const TRIAGE_TIMEOUT_MS = 30_000;

const goesToArchive = ({ chosen }: Triaged): boolean =>
  chosen.action === 'archive' || chosen.action === 'discard';

function newRecord({ letter: { message }, facts, chosen }: Triaged, now: number): NewRecord {
  const bytes = encodeMessage(message);
  const archivedAt = new Date(now);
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
export class BatchProcessor {
  private readonly clock: Clock;
  private readonly triageLimit: TimeoutPolicy;
  private readonly troubles = new Map<string, TroubleLog>();

  constructor(
    private readonly options: DrainSettings,
    private readonly transport: Transport,
    private readonly reporter: DrainReporter,
    private readonly waitForArchive: OutageRetry,
  ) {
    this.clock = options.runtime.clock;
    this.triageLimit = timeout({ ms: TRIAGE_TIMEOUT_MS, clock: this.clock });
  }

  /** Settles all but the refused, also when it throws. */
  async process(
    letters: LockedLetter[],
    place: Place,
  ): Promise<{ completed: number; refused: Refused[] }> {
    const unsettled = new Set(letters);
    let completed = 0;
    const complete = async (done: Triaged[]): Promise<void> => {
      for (const { letter } of done) unsettled.delete(letter);
      completed += await this.complete(done);
    };
    try {
      const triaged = await Promise.all(letters.map((letter) => this.triage(letter, place)));
      this.options.signal.throwIfAborted();
      await Promise.all(triaged.map((one) => this.sendBack(one)));
      await complete(triaged.filter((one) => !goesToArchive(one)));

      const toArchive = triaged.filter(goesToArchive);
      const errors = await this.store(toArchive);
      await complete(toArchive.filter((one) => !errors.has(one)));
      return { completed, refused: [...errors].map(([{ letter }, error]) => ({ letter, error })) };
    } catch (error) {
      await Promise.allSettled([...unsettled].map((letter) => letter.release()));
      throw error;
    }
  }

  private async triage(letter: LockedLetter, place: Place): Promise<Triaged> {
    const { triage, maxRoundTrips = MAX_ROUND_TRIPS, signal } = this.options;
    const facts = factsOf(letter.message, place);
    if (!triage) return { letter, facts, chosen: ARCHIVE };
    try {
      const deadLetter = structuredClone(facts);
      const message = senderView(letter.message, place);
      const wanted = await this.triageLimit.execute(
        () => triage({ ...deadLetter, message }),
        signal,
      );
      const chosen = permitted(checkAction(wanted), facts, {
        maxRoundTrips,
        now: this.clock.now(),
      });
      return { letter, facts, chosen };
    } catch (error) {
      this.warn(facts, error, 'Triage failed, so the dead letter is archived');
      return { letter, facts, chosen: ARCHIVE };
    }
  }

  private async sendBack(triaged: Triaged): Promise<void> {
    const { letter, facts, chosen } = triaged;
    const { target, expiresAt, replays, roundTrips } = facts;
    if (goesToArchive(triaged) || target === undefined) return;
    try {
      const copy = freshCopy(letter.message, facts, {
        copyId: brokerIdentity(facts.foundIn, letter.message),
        target,
        expiresAt,
        replays: replays || undefined,
        triages: roundTrips + 1,
      });
      const dueAt = chosen.action === 'reschedule' ? this.clock.now() + chosen.delayMs : undefined;
      await this.transport.send(target, copy, dueAt);
    } catch (error) {
      this.warn(facts, error, 'A dead letter could not be sent back, so it is archived');
      triaged.chosen = ARCHIVE;
    }
  }

  /** Gives the error of each that was not stored. */
  private async store(toArchive: Triaged[]): Promise<Map<Triaged, unknown>> {
    const { archive, signal } = this.options;
    const errors = new Map<Triaged, unknown>();
    const records = new Map<Triaged, NewRecord>();
    for (const triaged of toArchive) {
      try {
        records.set(triaged, newRecord(triaged, this.clock.now()));
      } catch (error) {
        errors.set(triaged, error);
      }
    }
    const insert = (): Promise<Map<string, unknown>> =>
      archive.store.insert([...records.values()], signal);
    const refused = await this.waitForArchive(insert, signal);
    for (const [triaged, { entry }] of records) {
      if (refused.has(entry.id)) errors.set(triaged, refused.get(entry.id));
    }
    return errors;
  }

  // Only what was completed is counted, since the others will be received again.
  private async complete(done: Triaged[]): Promise<number> {
    const results = await Promise.allSettled(done.map(({ letter }) => letter.complete()));
    const completed = done.filter(({ facts }, index) => {
      const result = results[index];
      if (result?.status === 'rejected' && !isLockLost(result.reason))
        this.warn(
          facts,
          result.reason,
          'A dead letter was archived or sent back, but could not be removed from its queue',
        );
      return result?.status === 'fulfilled';
    });
    for (const [action, outcome] of Object.entries(OUTCOMES)) {
      const withOutcome = completed.filter(({ chosen }) => chosen.action === action);
      this.reporter.add(
        outcome,
        withOutcome.map(({ facts }) => facts),
      );
    }
    return completed.length;
  }

  // Logged at intervals, since a failure for one dead letter usually repeats for thousands.
  private warn(facts: DeadLetterFacts, error: unknown, line: string): void {
    if (this.options.signal.aborted) return;
    const trouble = this.troubles.get(line) ?? new TroubleLog(this.clock);
    this.troubles.set(line, trouble);
    const fields = { entity: facts.foundIn, messageId: facts.messageId };
    trouble.failed(this.options.logger, fields, error, line);
  }
}
