// What a handler's `once` needs of an inbox. The inboxes themselves are in a package of their own,
// so that an app which has no use for them never loads them.
import { OutcomeUnknownError, type Classifier } from '@holdfast/classification';
import { fingerprint, is, optionError, type LoggerOption } from '@holdfast/core';

/** A value as it is after `JSON.stringify` and `JSON.parse`: a `Date` has become a string. */
export type Json<Value> = Value extends { toJSON(): infer Plain }
  ? Plain
  : Value extends (...args: never[]) => unknown
    ? undefined
    : Value extends object
      ? { [Key in keyof Value]: Json<Value[Key]> }
      : Value;

/** What a step is given. */
export interface StepContext {
  /** 32 hexadecimal digits, the same for every run of this step. Pass it to an API that takes one. */
  readonly key: string;
  /** Aborts with the handler's signal, and when the step's own lease is lost. */
  readonly signal: AbortSignal;
}

/** The work of a step: one effect, such as one payment. */
export type StepWork<Result> = (context: StepContext) => Result | PromiseLike<Result>;

/** The options of `once`. */
export interface OnceOptions {
  /** The step is safe to repeat, so it runs again when it is in doubt. Default false. */
  idempotent?: boolean;
}

/** Runs a step of a handler, unless it has finished before. Either way it gives the stored result. */
export type Once = <Result>(
  name: string,
  work: StepWork<Result>,
  options?: OnceOptions,
) => Promise<Json<Result>>;

/** A step, as a handler's `once` hands it to the inbox. */
export interface StepRequest extends OnceOptions {
  /** Shared by all steps of one message. */
  stepsId: string;
  /** Those of the message before it was edited. A step that has a record under one of them stays there. */
  earlierStepsIds?: string[];
  name: string;
  source?: string;
  messageId?: string;
  /** A step in doubt runs again if it was started no later than this, in milliseconds since 1970. */
  rerunUpTo?: number;
  signal?: AbortSignal;
  classify?: Classifier;
  logger?: LoggerOption;
}

/** What an inbox knows of a step. */
export interface StepSummary {
  id: string;
  name: string;
  /** `result-lost`: it finished, but its result could not be stored. */
  state: 'running' | 'finished' | 'in-doubt' | 'result-lost';
  startedAt: Date;
  /** Why it is in doubt, or why its result is lost. */
  problem?: string;
}

/** How many of a message's steps were erased, and how many could not be because they are running. */
export interface ErasedSteps {
  erased: number;
  running: number;
}

/** Remembers which steps have run. Make one with `tableInbox`, `memoryInbox` or `createInbox`. */
export interface Inbox {
  /** A finished step is remembered for at least this long. */
  readonly keepMs: number;
  /** Runs a step outside a handler. Calls with the same `key` are the same step. */
  once<Result>(
    key: string,
    work: StepWork<Result>,
    options?: OnceOptions & { signal?: AbortSignal; classify?: Classifier },
  ): Promise<Json<Result>>;
  /** The steps of a message, oldest first. Without `source`, the step that `inbox.once` ran under the key. */
  steps(of: { source?: string; idempotencyKey: string }): Promise<StepSummary[]>;
  /** Records that a step in doubt did take effect, or supplies a result that was lost. */
  markFinished(id: string, result?: unknown): Promise<void>;
  /** Removes the records that are older than `keepMs`. An inbox in use does so by itself. */
  sweep(): Promise<void>;
  /** @internal */
  stepsOf(stepsId: string): Promise<StepSummary[]>;
  /** @internal */
  erase(stepsId: string): Promise<ErasedSteps>;
  /** @internal */
  run(request: StepRequest, work: StepWork<unknown>): Promise<unknown>;
}

/** Names the steps of one message. It is part of the stored format. */
export const stepsIdOf = (source: string, idempotencyKey: string): string =>
  fingerprint([source, idempotencyKey]);

export function checkStep(owner: string, label: string, name: unknown, work: unknown): void {
  if (!is.text.accepts(name)) throw optionError(owner, label, is.text.must, name);
  if (is.function.accepts(work)) return;
  const mistake = optionError(owner, 'work', is.function.must, work);
  if (!is.withMethods('a promise', 'then').accepts(work)) throw mistake;
  // That call is already under way, and every retry would make it again.
  Promise.resolve(work).catch(() => {});
  throw new OutcomeUnknownError(undefined, { cause: mistake });
}
