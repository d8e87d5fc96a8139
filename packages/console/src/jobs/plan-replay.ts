import { HoldfastError } from '@holdfast/core';
import { replay } from '@holdfast/dlq-archiver';

import { need } from '../api/backend';
import { asOfNow, totalsOf, type Planner } from './plan';

export const planReplay: Planner = async (intent, context) => {
  const { backend } = context;
  const { action, selection, outcomeUnknown, ...choices } = intent;
  const options = {
    archive: need(backend, 'archive'),
    connection: backend.connection ?? need(backend, 'queueConnection'),
    queueConnection: backend.queueConnection,
    filter: { ...asOfNow(intent, context), reason: outcomeUnknown ? 'OutcomeUnknown' : undefined },
    ...choices,
  };
  const planned = await replay({
    ...options,
    dryRun: true,
    signal: context.signal,
    logger: backend.logger,
  });
  // A count that an error cut short is too low.
  if (planned.stopped) throw new HoldfastError(planned.stopped.message);
  const { matched, sent, pending, ...left } = totalsOf(planned);
  const targets = (planned.targets ?? []).map(({ queue, count }) => ({ name: queue, count }));
  return {
    preview: {
      count: planned.pending,
      targets,
      left,
      problems: Object.keys(planned.editProblems ?? {}),
    },
    async run(settings, { signal, logger, report }) {
      const result = await replay({
        ...options,
        ...settings,
        signal,
        logger,
        onProgress: ({ runId, waitingForCanary, parked, ...totals }) =>
          report({ done: totals.sent, totals, runId, waitingForCanary, parked }),
      });
      return {
        done: result.sent,
        totals: totalsOf(result),
        runId: result.runId,
        stopped: result.stopped,
      };
    },
  };
};
