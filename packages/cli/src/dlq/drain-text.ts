import type { DrainResult, NamespaceDrainResult, TriageForecast } from '@holdfast/dlq-archiver';

import { counted, figure, table } from '../shared';

const CAUSES_PER_ACTION = 5;
const ACTIONS = {
  archive: 'archived',
  discard: 'discarded',
  retry: 'sent back',
  reschedule: 'rescheduled',
};

export const moved = ({ archived, retried, rescheduled, discarded }: DrainResult): number =>
  archived + retried + rescheduled + discarded;

export function drainText(result: DrainResult | NamespaceDrainResult): string {
  const { archived, retried, rescheduled, discarded, failed, locked } = result;
  const sources = 'sources' in result ? result.sources.filter((one) => moved(one) > 0) : [];
  const lines = [
    sources.length > 0 &&
      table(
        ['MOVED', 'SOURCE'],
        sources.map((one) => [moved(one), one.source]),
      ),
    `Archived ${counted(archived, 'dead letter')}.`,
    retried > 0 && `Sent ${figure(retried)} back at once.`,
    rescheduled > 0 && `Rescheduled ${figure(rescheduled)}.`,
    discarded > 0 && `Discarded ${figure(discarded)}.`,
    failed > 0 && `Left ${figure(failed)} in the queue, because the archive refused to store them.`,
    locked > 0 && `Left ${figure(locked)} that another receiver has locked. Run this again later.`,
  ];
  return lines.filter((line) => line !== false).join('\n');
}

export function forecastText(forecasts: TriageForecast[]): string {
  const rows = forecasts.flatMap(({ action, count, causes }) => {
    const shown = causes.slice(0, CAUSES_PER_ACTION);
    const others = shown.reduce((rest, one) => rest - one.count, count);
    if (others > 0) shown.push({ count: others, cause: '(other causes)' });
    return shown.map((one) => [one.count, ACTIONS[action], one.cause]);
  });
  return table(['COUNT', 'WOULD BE', 'CAUSE'], rows);
}
