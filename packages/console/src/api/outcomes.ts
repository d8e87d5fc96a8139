import { checkOptions, is } from '@holdfast/core';
import { RUN_OUTCOMES, runOutcomes, type RunOutcome } from '@holdfast/dlq-archiver';

import type { Call } from '../server/server';
import { need, type Backend } from './backend';
import { noteIn, PAGE_SIZE } from './listing';

export interface OutcomesInput {
  id: string;
}

export interface OutcomeGroup {
  outcome: RunOutcome['outcome'];
  /** The library's words, which claim no more than was seen. */
  meaning: string;
  count: number;
  /** The first of them. */
  items: RunOutcome[];
}

export interface Outcomes {
  groups: OutcomeGroup[];
  problems: string[];
}

/** What became of a run's messages, counted whole and grouped by outcome. */
export async function outcomesOf(
  backend: Backend,
  input: OutcomesInput,
  { signal, partial }: Call<Outcomes>,
): Promise<Outcomes> {
  checkOptions('The outcomes', input, { id: is.required(is.text) });
  const { queueConnection, connection = queueConnection, logger } = backend;
  const result: Outcomes = { groups: [], problems: [] };
  const outcomes = runOutcomes({
    archive: need(backend, 'archive'),
    runId: input.id,
    connection,
    queueConnection,
    logger,
    signal,
    onUnreadable: ({ message }) => noteIn(result.problems, message),
  });
  for await (const item of outcomes) {
    const { outcome } = item;
    let group = result.groups.find((one) => one.outcome === outcome);
    if (!group)
      result.groups.push(
        (group = { outcome, meaning: RUN_OUTCOMES[outcome], count: 0, items: [] }),
      );
    if (++group.count <= PAGE_SIZE) group.items.push(item);
    partial(result);
  }
  return result;
}
