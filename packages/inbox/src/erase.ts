import { HoldfastError } from '@holdfast/core';
import type { ErasedSteps } from '@holdfast/recovery';

import { asOf } from './step-runner';
import type { InboxStore, StepRecord } from './store';

// A step's name can hold a customer's data too. Its id is a hash, which is all that a run needs.
const ERASED_NAME = '(erased)';
const MAX_TRIES = 5;

/**
 * What keeps a step from running again, and nothing else. A step that had a result must not now
 * answer with none, so it counts as one whose result is lost.
 */
function bare({
  id,
  source,
  state,
  startedAt,
  keepUntil,
  result,
  problem,
}: StepRecord): StepRecord {
  // A new owner shuts out a holder that is only slow.
  const kept = { id, name: ERASED_NAME, source, owner: crypto.randomUUID(), startedAt, keepUntil };
  if (result !== undefined) return { ...kept, state: 'result-lost', problem: 'it was erased' };
  return { ...kept, state, problem: problem && 'the details were erased' };
}

async function eraseStep(
  store: InboxStore,
  id: string,
  now: number,
): Promise<keyof ErasedSteps | undefined> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const found = await store.read(id);
    const record = found && asOf(found.record, now);
    if (!record || (record.name === ERASED_NAME && record.result === undefined)) return undefined;
    // Its holder would write the result afterwards.
    if (record.state === 'running') return 'running';
    if ((await store.write(bare(record), found.version)) !== undefined) return 'erased';
  }
  throw new HoldfastError(`The step ${id} kept changing, so it could not be erased.`);
}

/** Erases what the steps of one message hold of it. */
export async function eraseSteps(
  store: InboxStore,
  stepsId: string,
  now: number,
): Promise<ErasedSteps> {
  const counts = { erased: 0, running: 0 };
  for (const { id } of await store.list(`${stepsId}-`)) {
    const outcome = await eraseStep(store, id, now);
    if (outcome) counts[outcome]++;
  }
  return counts;
}
