// The route of one step: claim it, run it under a renewed lease, and record how it ended.
import {
  classify,
  ensureOk,
  hadNoEffect,
  isResponse,
  OutcomeUnknownError,
  verdictOf,
} from '@holdfast/classification';
import {
  fingerprint,
  HoldfastError,
  log,
  onAbort,
  runUnrepeatable,
  safeText,
  TroubleLog,
  waitAtMost,
  type LoggerOption,
} from '@holdfast/core';
import { problemIn, StepBlockedError, type StepRequest, type StepWork } from '@holdfast/recovery';

import { Claim, type Standing, type Written } from './claim';
import { inDoubt, LeaseLostError, StepResultError } from './errors';
import { Recorder } from './recorder';
import { decodeResult, encodeResult } from './result';
import type { InboxSettings } from './settings';
import type { StepRecord, StoredStep } from './store';

type Ending = { value: unknown } | { error: unknown; wasCutShort: boolean };

const MAX_TAKEOVERS = 5;
const MAX_LABEL_LENGTH = 256;
const HOLDER_DIED =
  'Its process stopped, or could not reach the inbox, before it recorded an outcome.';

/** A record as it counts at `now`: a lease that has run out leaves its step in doubt. */
export function asOf(record: StepRecord, now: number): StepRecord {
  if (record.state !== 'running' || now <= (record.leaseUntil ?? 0)) return record;
  return { ...record, state: 'in-doubt', problem: HOLDER_DIED };
}

function mayRun({ state, startedAt }: StepRecord, request: StepRequest): boolean {
  const isRerunAllowed = request.idempotent === true || startedAt <= (request.rerunUpTo ?? 0);
  return state === 'released' || (state === 'in-doubt' && isRerunAllowed);
}

/** What `once` gives, or throws, for a step that it must not run. */
function answerFor(name: string, { state, result, problem }: Standing): unknown {
  if (state === 'finished') return decodeResult(result);
  if (state === 'result-lost') throw new StepResultError(name, problem);
  if (state === 'in-doubt') throw inDoubt(name, problem ?? HOLDER_DIED);
  throw new StepBlockedError(name, 'running');
}

function isKnownToBeHarmless(error: unknown, request: StepRequest): boolean {
  // It is a PermanentError, but comes from a step inside this one that did finish.
  if (error instanceof StepResultError) return false;
  return hadNoEffect(error, verdictOf(request.classify ?? classify, error, false));
}

const stepIdOf = (stepsId: string, name: string): string =>
  `${stepsId}-${fingerprint([name]).slice(0, 16)}`;

export class StepRunner {
  private readonly recorder: Recorder;
  private readonly trouble: TroubleLog;

  constructor(private readonly settings: InboxSettings) {
    this.recorder = new Recorder(settings);
    this.trouble = new TroubleLog(settings.clock);
  }

  async run(given: StepRequest, work: StepWork<unknown>): Promise<unknown> {
    const { name, signal } = given;
    signal?.throwIfAborted();
    const blocked = (error: unknown): never => {
      this.trouble.failed(this.loggerFor(given), {}, error, 'The inbox cannot be used');
      throw new StepBlockedError(name, 'unreachable', error);
    };
    const request = given.earlierStepsIds?.length
      ? await this.whereItRan(given).catch(blocked)
      : given;
    const claim = await this.claim(request).catch(blocked);
    if (!(claim instanceof Claim)) return answerFor(name, claim);
    if (signal?.aborted) {
      await this.end(claim, this.released(), request);
      throw signal.reason;
    }

    const ending = await this.perform(claim, request, work);
    if ('value' in ending) {
      const standing = this.finished(ending.value);
      await this.end(claim, standing, request);
      return answerFor(name, standing);
    }
    const { error, wasCutShort } = ending;
    if (request.idempotent || (!wasCutShort && isKnownToBeHarmless(error, request))) {
      await this.end(claim, this.released(), request);
      throw error;
    }
    const problem = problemIn((error instanceof OutcomeUnknownError && error.cause) || error);
    await this.end(claim, { state: 'in-doubt', problem }, request);
    throw inDoubt(name, problem, error);
  }

  /** An edit may have changed the message's key. A step that may have taken effect keeps the one it had. */
  private async whereItRan(request: StepRequest): Promise<StepRequest> {
    const stepsIds = [...(request.earlierStepsIds ?? []), request.stepsId];
    const found = await Promise.all(
      stepsIds.map((stepsId) => this.settings.store.read(stepIdOf(stepsId, request.name))),
    );
    const states = found.map((step) => step?.record.state ?? 'released');
    const index = states.includes('finished')
      ? states.indexOf('finished')
      : states.findIndex((state) => state !== 'released');
    return { ...request, stepsId: stepsIds[index] ?? request.stepsId };
  }

  /** Gives the claim, or the record that forbids one. */
  private async claim(request: StepRequest): Promise<Claim | StepRecord> {
    let found: StoredStep | undefined;
    for (let takeovers = 0; takeovers <= MAX_TAKEOVERS; takeovers++) {
      const claim = this.newClaim(request, found?.version);
      this.recorder.throwIfBehind(claim.run.id);
      const written = await this.acquire(claim, request);
      if (written.isOurs) return claim;
      ({ found } = written);
      const record = found && asOf(found.record, this.settings.clock.now());
      if (record && !mayRun(record, request)) return record;
    }
    throw new HoldfastError("The step's record kept changing.");
  }

  private newClaim(request: StepRequest, version: string | undefined): Claim {
    const { store, background, leaseMs } = this.settings;
    const { stepsId, name, source, messageId, rerunUpTo = 0 } = request;
    const run = {
      id: stepIdOf(stepsId, name),
      name: safeText(name, MAX_LABEL_LENGTH),
      source,
      messageId: messageId && safeText(messageId, MAX_LABEL_LENGTH),
      owner: crypto.randomUUID(),
      // Whatever the clocks say, an operator's permission never covers the run that it led to.
      startedAt: Math.max(background.now(), rerunUpTo + 1),
    };
    return new Claim(store, background, leaseMs, run, version);
  }

  private async acquire(claim: Claim, request: StepRequest): Promise<Written> {
    let mayHaveArrived = false;
    // The second try also finds out whether the first arrived.
    for (let tries = 1; ; tries++) {
      try {
        const written = await claim.lease();
        if (!written.isOurs || claim.isFresh) return written;
        throw new HoldfastError(
          "The store answered so late that most of the step's lease had expired.",
        );
      } catch (error) {
        mayHaveArrived ||= claim.mayHaveWritten || classify(error).mayHaveSucceeded;
        if (tries < 2) continue;
        // Left alone, the claim would lapse and put a step in doubt that never ran. Unlike a
        // deletion, the release also keeps out a claim that is still on its way.
        if (mayHaveArrived)
          void this.recorder.record(claim, this.released(), this.loggerFor(request));
        throw error;
      }
    }
  }

  private async perform(
    claim: Claim,
    request: StepRequest,
    work: StepWork<unknown>,
  ): Promise<Ending> {
    const { stepsId, name, signal } = request;
    const controller = new AbortController();
    const stop = (reason: unknown): void => {
      // Work that ignores the abort and hangs would otherwise hold the step for ever.
      claim.stopRenewing();
      controller.abort(reason);
    };
    const watching = signal && onAbort(signal, () => stop(signal.reason));
    claim.keepRenewing(() => stop(new LeaseLostError(name)));
    const call = (): unknown =>
      work({ key: fingerprint([stepsId, name]), signal: controller.signal });
    try {
      const value = await (request.idempotent ? call() : runUnrepeatable(call));
      // fetch resolves on a 503, which is no finished step.
      return { value: isResponse(value) ? ensureOk(value) : value };
    } catch (error) {
      return { error, wasCutShort: controller.signal.aborted };
    } finally {
      claim.stopRenewing();
      watching?.dispose();
    }
  }

  /** What the step did stands whether or not it is recorded, so the caller waits only so long. */
  private end(claim: Claim, standing: Standing, request: StepRequest): Promise<void> {
    const { requestMs, clock } = this.settings;
    const logger = this.loggerFor(request);
    const recording = this.recorder.record(claim, standing, logger).then((isRecorded) => {
      if (isRecorded || standing.state === 'released') return;
      const fields = { step: claim.run.name, stepId: claim.run.id, state: standing.state };
      log(
        logger,
        'warn',
        fields,
        "A step's outcome was not recorded; the step may have lost its lease",
      );
    });
    return waitAtMost(requestMs, recording, clock);
  }

  finished(value: unknown): Standing {
    const { result, problem } = encodeResult(value);
    if (problem) return { state: 'result-lost', problem };
    return { state: 'finished', result, keepUntil: this.keepUntil() };
  }

  private released(): Standing {
    return { state: 'released', keepUntil: this.keepUntil() };
  }

  private keepUntil(): number {
    return this.settings.clock.now() + this.settings.keepMs;
  }

  private loggerFor(request: StepRequest): LoggerOption | undefined {
    return this.settings.logger ?? request.logger;
  }
}
