import { log } from '@holdfast/core';

import { need } from '../api/backend';
import { asOfNow, totalsOf, type Planner, type Progress, type Work } from './plan';

const ignore = (): void => {};

const logUnreadable =
  ({ logger }: Work) =>
  (error: Error): void =>
    log(logger, 'warn', {}, error.message);

export const planDiscard: Planner = async (intent, context) => {
  const archive = need(context.backend, 'archive');
  const filter = { ...asOfNow(intent, context), status: 'archived' } as const;
  const { total, bySource, unreadable, unsearched } = await archive.stats(filter, {
    signal: context.signal,
    onUnreadable: ignore,
  });
  const targets = Object.entries(bySource).map(([name, count]) => ({ name, count }));
  const progressAt = (discarded: number): Progress => ({ done: discarded, totals: { discarded } });
  return {
    preview: { count: total, targets, left: { unreadable, unsearched } },
    run: async ({ why = '' }, work) =>
      archive
        .discard({
          filter,
          reason: why,
          signal: work.signal,
          onUnreadable: logUnreadable(work),
          onProgress: (count) => work.report(progressAt(count)),
        })
        .then(progressAt),
  };
};

export const planErase: Planner = async (intent, context) => {
  const archive = need(context.backend, 'archive');
  // A record that was replayed or discarded holds the same data as one that was not.
  const options = {
    filter: { ...asOfNow(intent, context), status: undefined },
    inbox: context.backend.inbox ?? (false as const),
  };
  const { matched, sources, unreadable, unsearched } = await archive.erase({
    ...options,
    why: 'A preview',
    dryRun: true,
    signal: context.signal,
    onUnreadable: ignore,
  });
  return {
    preview: {
      count: matched,
      targets: sources.map((name) => ({ name })),
      left: { unreadable, unsearched },
    },
    async run({ why = '' }, work) {
      const onProgress = (erased: number): void =>
        work.report({ done: erased, totals: { erased } });
      const result = await archive.erase({
        ...options,
        why,
        signal: work.signal,
        onUnreadable: logUnreadable(work),
        onProgress,
      });
      return { done: result.erased, totals: totalsOf(result), runId: result.runId };
    },
  };
};
