import {
  cancelRetries,
  hurryRetries,
  type RetryResult,
  type RetryTotals,
} from '@holdfast/dlq-archiver';

import { need } from '../api/backend';
import { totalsOf, type Planner, type Progress } from './plan';

export const planRetries: Planner = async (
  { action, selection },
  { backend, selector, signal },
) => {
  const options = { ...selector.inQueues(selection), connection: need(backend, 'connection') };
  const archive = action === 'cancel' ? need(backend, 'archive') : backend.archive;
  const { ids, pending, due, sources } = await hurryRetries({
    ...options,
    archive,
    dryRun: true,
    signal,
  });
  const progressAt = (soFar: RetryTotals & Partial<RetryResult>): Progress => {
    const { done, runId, stopped } = soFar;
    return { done, totals: totalsOf(soFar), runId, stopped };
  };
  return {
    preview: { count: pending, targets: sources.map((name) => ({ name })), left: { due } },
    async run({ why }, { report, ...work }) {
      const chosen = {
        ...options,
        ...work,
        ids,
        onProgress: (soFar: RetryTotals) => report(progressAt(soFar)),
      };
      const result =
        action === 'cancel'
          ? cancelRetries({ ...chosen, archive: need(backend, 'archive'), why: why ?? '' })
          : hurryRetries({ ...chosen, archive, why });
      return result.then(progressAt);
    },
  };
};
