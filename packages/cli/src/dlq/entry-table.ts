import { truncate } from '@holdfast/core';
import type { DeadLetterFacts, RecordStatus } from '@holdfast/dlq-archiver';

import { lineWidth, shortTimeText, type Cell, type Column } from '../shared';

/** A record, or a dead letter that is still in its queue. */
type Listed = DeadLetterFacts & { id: string; status?: RecordStatus };

interface EntryColumns {
  head: (string | Column)[];
  rowOf(this: void, entry: Listed): Cell[];
}

const WIDEST = { messageId: 36, source: 32, cause: 200 };
// On a narrower terminal, the reason would leave no room for the error.
const WIDTH_FOR_REASON = 140;

/** `System.IO.IOException: …` as `IOException: …`, which is what a narrow column should show of it. */
export const withoutNamespace = (error: string): string =>
  error.replace(/^(?:\w+\.)+(?=\w*(?:Exception|Error)\b)/, '');

/** The columns of a listing. Ids are shortened on a terminal, so that each record fits one line. */
export async function entryColumns({
  withSource = true,
  stream = process.stdout as NodeJS.WriteStream,
} = {}): Promise<EntryColumns> {
  const { innermostError, shortIdOf } = await import('@holdfast/dlq-archiver');
  const width = lineWidth(stream);

  function causeText({ reason, description }: Listed): string {
    const label = withoutNamespace(innermostError(reason));
    const error = withoutNamespace(innermostError(description ?? label));
    const text = width < WIDTH_FOR_REASON || error.startsWith(label) ? error : `${label}: ${error}`;
    return truncate(text.replace(/\s+/g, ' '), WIDEST.cause);
  }

  const lastCells = (entry: Listed): Cell[] => [
    entry.status ?? 'in queue',
    truncate(entry.messageId, WIDEST.messageId),
    causeText(entry),
  ];
  const lastTitles = [
    'STATUS',
    { title: 'MESSAGE ID', minWidth: 14 },
    { title: 'CAUSE', minWidth: 30 },
  ];
  if (width === Infinity)
    return { head: ['RECORD', ...lastTitles], rowOf: (entry) => [entry.id, ...lastCells(entry)] };
  const source = withSource ? [{ title: 'SOURCE', optional: true }] : [];
  return {
    head: ['RECORD', 'TIME (UTC)', ...source, ...lastTitles],
    rowOf: (entry) => [
      shortIdOf(entry.id),
      shortTimeText(entry.deadLetteredAt),
      ...source.map(() => truncate(entry.source, WIDEST.source)),
      ...lastCells(entry),
    ],
  };
}
