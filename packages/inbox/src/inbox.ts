import {
  checkOptions,
  describeError,
  HoldfastError,
  is,
  log,
  optionError,
  safeText,
} from '@holdfast/core';
import { checkStep, stepsIdOf, type Inbox, type StepSummary } from '@holdfast/recovery';

import { eraseSteps } from './erase';
import { inboxRules, inboxSettings, type InboxOptions } from './settings';
import { asOf, StepRunner } from './step-runner';
import type { InboxStore, StepRecord } from './store';

/** The options of `createInbox`. */
export interface CreateInboxOptions extends InboxOptions {
  store: InboxStore;
}

// Not at once, so that a cold start has the store to itself.
const FIRST_SWEEP_AFTER_MS = 60_000;
export const SWEEP_EVERY_MS = 3_600_000;

// No queue has this name, so a key of `inbox.once` never meets a message's.
const NO_SOURCE = '';

const isStepId = (id: unknown): boolean =>
  typeof id === 'string' && /^[\da-f]{32}-[\da-f]{16}$/.test(id);

function summariesOf(records: StepRecord[], now: number): StepSummary[] {
  return records
    .map((record) => asOf(record, now))
    .sort((first, second) => first.startedAt - second.startedAt)
    .flatMap(({ id, name, state, startedAt, problem }) =>
      state === 'released' ? [] : [{ id, name, state, startedAt: new Date(startedAt), problem }],
    );
}

/** An inbox on a store of your own, such as a SQL table. */
export function createInbox(options: CreateInboxOptions): Inbox {
  checkOptions('createInbox', options, {
    ...inboxRules,
    store: is.required(is.withMethods('an InboxStore', 'read', 'write', 'list')),
  });
  const settings = inboxSettings(options.store, options);
  const { store, clock, keepMs, logger } = settings;
  const runner = new StepRunner(settings);
  let nextSweepAt: number | undefined;
  let sweeping: Promise<void> | undefined;

  async function sweep(): Promise<void> {
    await (sweeping ??= store.sweep?.(clock.now()).finally(() => (sweeping = undefined)));
  }

  function sweepIfDue(): void {
    const now = clock.monotonic();
    if (now < (nextSweepAt ??= now + FIRST_SWEEP_AFTER_MS)) return;
    nextSweepAt = now + SWEEP_EVERY_MS;
    sweep().catch((error: unknown) =>
      log(
        logger,
        'warn',
        { error: describeError(error) },
        'Expired steps could not be deleted from the inbox',
      ),
    );
  }

  const run: Inbox['run'] = (request, work) => {
    sweepIfDue();
    return runner.run(request, work);
  };

  const stepsOf: Inbox['stepsOf'] = async (stepsId) =>
    summariesOf(await store.list(`${stepsId}-`), clock.now());

  return {
    keepMs,
    run,
    stepsOf,
    erase: (stepsId) => eraseSteps(store, stepsId, clock.now()),
    sweep,

    async once(key, work, onceOptions = {}) {
      checkStep('inbox.once', 'key', key, work);
      const rules = { idempotent: is.boolean, signal: is.signal, classify: is.function };
      checkOptions('inbox.once', onceOptions, rules);
      const step = { stepsId: stepsIdOf(NO_SOURCE, key), name: key };
      return run({ ...onceOptions, ...step }, work) as Promise<never>;
    },

    async steps(of) {
      const rules = { source: is.text, idempotencyKey: is.required(is.text) };
      checkOptions('inbox.steps', of, rules);
      return stepsOf(stepsIdOf(of.source?.toLowerCase() ?? NO_SOURCE, of.idempotencyKey));
    },

    async markFinished(id, result) {
      if (!isStepId(id)) throw optionError('inbox.markFinished', 'id', "a step's id", id);
      const refusal = (why: string): Error =>
        new HoldfastError(
          `inbox.markFinished: the step ${safeText(id, 60)} is unchanged, as ${why}.`,
        );
      const standing = runner.finished(result);
      if (standing.problem) throw refusal(`the result cannot be stored: ${standing.problem}`);
      const found = await store.read(id);
      if (!found) throw refusal('the inbox has no record of it');
      const { state, leaseUntil, problem, ...run } = asOf(found.record, clock.now());
      if (state !== 'in-doubt' && state !== 'result-lost') throw refusal(`it is ${state}`);
      // A new owner shuts out a holder that is only slow.
      const record = { ...run, ...standing, owner: crypto.randomUUID() };
      if ((await store.write(record, found.version)) === undefined)
        throw refusal('someone else has just changed it');
    },
  };
}
