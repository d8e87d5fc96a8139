import { checkOptions, is } from '@holdfast/core';
import { RUN_OUTCOMES, runOutcomes, type RunOutcome } from '@holdfast/dlq-archiver';

import type { Call } from '../server/server';
import { need, type Backend } from './backend';
import { addProblem, PAGE_SIZE, pageOf, type Listing } from './listing';

export interface OutcomesInput {
  id: string;
}

export interface OutcomePageInput extends OutcomesInput {
  outcome: string;
  after?: string;
}

export interface OutcomeGroup {
  outcome: RunOutcome['outcome'];
  /** The library's description of the outcome. */
  meaning: string;
  count: number;
  /** The first of them. */
  items: RunOutcome[];
}

export interface Outcomes {
  groups: OutcomeGroup[];
  problems: string[];
}

function outcomesIn(
  backend: Backend,
  { id, after }: Pick<OutcomePageInput, 'id' | 'after'>,
  signal: AbortSignal,
  onProblem: (problem: string) => void,
): AsyncIterable<RunOutcome> {
  const { queueConnection, connection = queueConnection, logger } = backend;
  return runOutcomes({
    archive: need(backend, 'archive'),
    runId: id,
    after,
    connection,
    queueConnection,
    logger,
    signal,
    onUnreadable: ({ message }) => onProblem(message),
  });
}

/** One page of a run's messages that have one outcome. */
export async function outcomePage(
  backend: Backend,
  input: OutcomePageInput,
  call: Call<Listing<RunOutcome>>,
): Promise<Listing<RunOutcome>> {
  checkOptions('The outcomes', input, {
    id: is.required(is.text),
    outcome: is.required(is.oneOf(...Object.keys(RUN_OUTCOMES))),
    after: is.text,
  });
  async function* list(onProblem: (problem: string) => void): AsyncGenerator<RunOutcome> {
    for await (const item of outcomesIn(backend, input, call.signal, onProblem))
      if (item.outcome === input.outcome) yield item;
  }
  return pageOf(list, ({ id }) => id, call);
}

/** All of a run's messages, grouped by outcome. */
export async function outcomesOf(
  backend: Backend,
  input: OutcomesInput,
  { signal, partial }: Call<Outcomes>,
): Promise<Outcomes> {
  checkOptions('The outcomes', input, { id: is.required(is.text) });
  const result: Outcomes = { groups: [], problems: [] };
  const note = (problem: string): void => addProblem(result.problems, problem);
  for await (const item of outcomesIn(backend, input, signal, note)) {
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
