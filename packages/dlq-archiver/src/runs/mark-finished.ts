import { checkOptions, is } from '@holdfast/core';
import { handlerRules, type Inbox } from '@holdfast/recovery';

import { isArchive, type Archive } from '../archive/archive';
import { recordRun, runRules } from './recorder';
import type { RunOptions } from './run';

/** The options of `markStepFinished`. */
export interface MarkStepFinishedOptions extends RunOptions {
  archive: Archive;
  inbox: Inbox;
  /** From `archive.steps`. */
  stepId: string;
  /** What `once` then gives the handler for this step. */
  result?: unknown;
}

/** `inbox.markFinished`, recorded as a run. */
export async function markStepFinished(
  options: MarkStepFinishedOptions,
): Promise<{ runId: string }> {
  checkOptions('markStepFinished', options, {
    ...runRules,
    archive: is.required(isArchive),
    inbox: is.required(handlerRules.inbox),
    stepId: is.required(is.text),
    result: is.rule('anything', () => true),
  });
  const { archive, inbox, stepId, result, why, by } = options;
  const start = { kind: 'mark-finished', filter: { stepId }, why, by } as const;
  return recordRun(archive.store, start, async (run) => {
    await inbox.markFinished(stepId, result);
    run.totals.finished = 1;
    return { runId: run.id };
  });
}
