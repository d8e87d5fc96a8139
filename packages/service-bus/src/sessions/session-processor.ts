import { TroubleLog, type LoggerOption, type Runtime } from '@holdfast/core';
import {
  inPlace,
  isGivenBack,
  type History,
  type Outcome,
  type Processor,
  type Received,
} from '@holdfast/recovery';

import type { BusDelivery } from '../delivery';
import { LookUps } from './look-ups';
import { MessageNote } from './message-note';
import type { NoteStore } from './note-store';

// A crash may use a delivery of every message that is held. Five leave those some of the usual ten.
const MOST_CRASHES = 5;

const CRASH = {
  type: 'suspected-crash',
  message:
    'The message came back unsettled: the process crashed or lost the lock while holding it.',
} as const;

/** A session's next message, held by a transport. */
export interface SessionMessage extends Omit<Received<BusDelivery>, 'redelivery'> {
  /** Only the first that a holder gets can have a note. After a crash's delay, it does have one. */
  readonly place: 'first' | 'first-after-crash' | 'later';
  /** Whether to suspect it of a crash, if it has no note to tell. */
  readonly looksCrashed?: boolean;
  /** How long the transport can still wait for the broker. Default: without limit. */
  readonly timeLeftMs?: () => number;
  /** Spends a delay. It says false if the session is to be handed back instead. */
  wait(delay: SessionDelay): Promise<boolean>;
}

export interface SessionDelay {
  delayMs: number;
  /** Whoever gets the session next can learn the message's history, and the rest of this delay. */
  isNoted: boolean;
  isAfterCrash: boolean;
}

/**
 * Retries a session's messages in place, which keeps their order. A note takes a message's history
 * from one holder of its session to the next, and shows whether its handler ever returned.
 */
export class SessionProcessor<Extra = unknown> {
  private readonly lookUps: LookUps;
  private readonly trouble: TroubleLog;

  constructor(
    private readonly processor: Pick<Processor<never, Extra>, 'process' | 'settings'>,
    private readonly store: NoteStore,
    private readonly runtime: Runtime,
    private readonly logger?: LoggerOption,
  ) {
    this.lookUps = new LookUps(runtime.clock);
    this.trouble = new TroubleLog(runtime.clock);
  }

  /** Gives what became of the message. It never rejects. */
  async process(message: SessionMessage, extra?: Extra): Promise<Outcome> {
    const { delivery, place, lease } = message;
    const now = (): number => this.runtime.clock.now() + delivery.clockSkewMs;
    const note = this.noteOf(message);
    const lookUp = this.lookUpOf(message, now());
    const found = lookUp ? await note.read() : undefined;
    const isSuspect = place === 'first' && (found?.isRunning ?? message.looksCrashed ?? false);
    const resumed = this.resume(delivery, found?.history, isSuspect);

    let hasFailed = false;
    const noteRun = (history: History): Promise<boolean> =>
      note.write({ history, dueAt: now(), isRunning: true });
    const redelivery = inPlace(async (delayMs, history) => {
      const isAfterCrash = isSuspect && !hasFailed;
      hasFailed = true;
      const dueAt = now() + delayMs;
      const isNoted = await note.write({ history, dueAt, isRunning: false });
      if (!(await message.wait({ delayMs: Math.max(0, dueAt - now()), isNoted, isAfterCrash })))
        return false;
      if (lookUp) await noteRun(history);
      return true;
    });

    const delayMs = found && !isSuspect ? found.dueAt - now() : 0;
    let outcome: Outcome;
    if (delayMs > 0 && !(await message.wait({ delayMs, isNoted: true, isAfterCrash: false }))) {
      outcome = { action: lease.endedBy === 'lock-lost' ? 'release' : 'abandon' };
      lease.release();
    } else {
      if (lookUp && !isSuspect) await noteRun(resumed.history);
      // The next holder might not look for its note.
      const passOn = found ? undefined : message.passOn;
      outcome = await this.processor.process(
        { ...message, delivery: resumed, redelivery, passOn },
        extra,
      );
    }

    if (lookUp === 'rationed' && (found || hasFailed)) this.lookUps.giveBack();
    // After a lost lock the note is the next holder's.
    if (note.stored && outcome.action !== 'release') await note.close(isGivenBack(outcome));
    return outcome;
  }

  /** Whether to read the message's note, and to note each run of its handler. */
  private lookUpOf(
    { delivery, place }: SessionMessage,
    now: number,
  ): 'certain' | 'rationed' | undefined {
    if (place === 'later') return undefined;
    if (place === 'first-after-crash' || delivery.deliveryCount > 1) return 'certain';
    return this.lookUps.take(now - delivery.message.enqueuedAt) ? 'rationed' : undefined;
  }

  private resume(
    delivery: BusDelivery,
    noted: History | undefined,
    isSuspect: boolean,
  ): BusDelivery {
    if (!noted && !isSuspect) return delivery;
    const history = noted ?? delivery.history;
    if (!isSuspect) return { ...delivery, history };
    const isToBlame = (history.crashes ?? 0) + 1 >= MOST_CRASHES;
    const attempt = Math.max(history.attempt, isToBlame ? this.processor.settings.maxAttempts : 1);
    const refusal: BusDelivery['refusal'] = (now) => delivery.refusal?.(now) ?? CRASH;
    return { ...delivery, history: { ...history, attempt }, refusal };
  }

  private noteOf(message: SessionMessage): MessageNote {
    const { delivery, timeLeftMs = () => Infinity, logger = this.logger } = message;
    return new MessageNote(delivery.message, this.store, timeLeftMs, (error) => {
      const line =
        "A session's retry state could not be read or saved; its message is handled anyway";
      this.trouble.failed(logger, { entity: delivery.source }, error, line);
    });
  }
}
