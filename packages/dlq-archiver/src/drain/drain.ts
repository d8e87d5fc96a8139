import {
  checkOptions,
  describeError,
  log,
  optionError,
  OptionError,
  waitUnless,
} from '@holdfast/core';

import { pausing, type Persist } from '../pause';
import type { DeadLetterQueue } from '../transports/transport';
import { drainRules, type DrainOptions, type DrainResult } from './options';
import { Pass, type PassParts } from './pass';
import { Sorter } from './sorter';
import { openSource } from './source';
import { Tally } from './tally';

const OWNER = 'drainDeadLetters';
const POLL_MS = 2_000;
const POLL_AFTER_TROUBLE_MS = 30_000;
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

async function drainOnce(queues: DeadLetterQueue[], parts: PassParts): Promise<void> {
  const left = { failed: 0, locked: 0 };
  const results = await Promise.allSettled(queues.map((queue) => new Pass(queue, parts).run()));
  for (const result of results) {
    if (result.status === 'rejected') throw result.reason;
    left.failed += result.value.failed;
    left.locked += result.value.locked;
  }
  Object.assign(parts.tally.totals, left);
}

async function drainUntilStopped(queues: DeadLetterQueue[], parts: PassParts): Promise<void> {
  const { signal, logger } = parts.options;
  for (let waitMs = 0; await waitUnless(signal, waitMs); parts.tally.report()) {
    try {
      await drainOnce(queues, parts);
      waitMs = parts.tally.totals.failed > 0 ? POLL_AFTER_TROUBLE_MS : POLL_MS;
    } catch (error) {
      const line = 'Draining dead letters failed, and will be tried again';
      log(logger, 'error', { error: describeError(error) }, line);
      waitMs = POLL_AFTER_TROUBLE_MS;
    }
  }
}

async function openArchive({ archive, signal }: DrainOptions, persist: Persist): Promise<void> {
  await persist(async () => {
    // A key that may write rows need not be allowed to create tables.
    if (!(await archive.store.exists(signal))) await archive.store.create(signal);
  }, signal);
}

/**
 * Empties the dead-letter queues of a queue, or of a subscription and its retry queue. A dead
 * letter is completed only once it is stored whole or sent again. Any number may run at once.
 */
export async function drainDeadLetters(given: DrainOptions): Promise<DrainResult> {
  checkOptions(OWNER, given, drainRules);
  if (given.continuous && !given.signal)
    throw optionError(OWNER, 'signal', 'given, to end a continuous drain', given.signal);
  const options = { ...given, signal: given.signal ?? new AbortController().signal };
  const { archive, logger, signal, continuous } = options;
  const maxPauseMs = options.maxPauseMs ?? (continuous ? Number.MAX_VALUE : 300_000);
  const waitForArchive = pausing('The archive is down, so draining is paused', maxPauseMs, logger);
  const waitForBroker = pausing('The broker is down, so draining is paused', maxPauseMs, logger);

  const { source, transport } = openSource(OWNER, options);
  const tally = new Tally(source.name, options);
  try {
    const host = transport.hostOf(source.name) ?? 'this broker';
    if (!archive.store.durable && !LOOPBACK.test(host)) {
      throw new OptionError(
        `${OWNER}: a memoryArchive() ends with this process, so the dead letters of ${host} would be lost. Use tableArchive().`,
      );
    }
    await openArchive(options, waitForArchive);
    const sorter = new Sorter(options, transport, tally, waitForArchive);
    const drain = continuous ? drainUntilStopped : drainOnce;
    await drain(transport.deadLetterQueues(source), {
      options,
      sorter,
      tally,
      persist: waitForBroker,
    });
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    await Promise.all([transport.close(), tally.finish()]);
  }
  return tally.totals;
}
