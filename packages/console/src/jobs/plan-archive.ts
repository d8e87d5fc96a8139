import { drainDeadLetters, drainNamespace, type DrainResult } from '@holdfast/dlq-archiver';

import { need } from '../api/backend';
import { queueCounts } from '../api/overview';
import type { Planner, Progress } from './plan';

/** A dead-letter queue can only be drained completely, so the plan fixes the sources but not the count. */
export const planArchive: Planner = async ({ selection }, { backend, signal }) => {
  const archive = need(backend, 'archive');
  const { entities } = await queueCounts(backend, selection, signal);
  const holding = entities.filter(({ dead }) => dead && dead.count > 0);
  const targets = holding.map(({ source, dead }) => ({ name: source, count: dead?.count ?? 0 }));
  const problems = entities.flatMap((entity) =>
    entity.problems.map((problem) => `${entity.source}: ${problem}`),
  );
  const count = targets.reduce((sum, target) => sum + target.count, 0);
  return {
    preview: {
      count,
      isPartial: holding.some(({ dead }) => dead?.isPartial),
      targets,
      left: {},
      problems,
    },
    async run(_settings, { report, ...work }) {
      const sum = { archived: 0, failed: 0, locked: 0 };
      const plus = ({ archived, failed, locked }: DrainResult): typeof sum => ({
        archived: sum.archived + archived,
        failed: sum.failed + failed,
        locked: sum.locked + locked,
      });
      const onProgress = (soFar: DrainResult): void =>
        report({ done: plus(soFar).archived, totals: plus(soFar) });
      const options = { ...work, archive, onProgress, alerts(): void {} };
      const namesOf = (inStorage: boolean): string[] =>
        holding
          .filter(({ kind }) => (kind === 'storage-queue') === inStorage)
          .map(({ source }) => source);
      let stopped: Progress['stopped'];
      if (namesOf(false).length > 0) {
        const result = await drainNamespace({
          ...options,
          connection: need(backend, 'connection'),
          sources: namesOf(false),
        });
        const failed = result.sources.find(({ problem }) => problem);
        stopped = failed && { reason: 'error', message: `${failed.source}: ${failed.problem}` };
        Object.assign(sum, plus(result));
      }
      for (const storageQueue of namesOf(true)) {
        const connection = need(backend, 'queueConnection');
        Object.assign(sum, plus(await drainDeadLetters({ ...options, connection, storageQueue })));
      }
      return { done: sum.archived, totals: sum, stopped };
    },
  };
};
