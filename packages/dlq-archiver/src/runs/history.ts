import { checkOptions, is } from '@holdfast/core';
import { decodeMessage } from '@holdfast/service-bus';

import { isArchive, requireRecord, type Archive } from '../archive/archive';
import { UnreadableRecordError, type ArchiveEntry } from '../archive/record';
import { search } from '../archive/search';
import { mapFewAtOnce } from '../batches';
import { diffOf, type DiffLine } from '../edits/diff';
import { originalText, storedText } from '../edits/edit';
import { messageKeyOf, successorAmong } from './new-records';
import type { Run } from './run';
import { stampsOf } from './stamps';

/** What has been done with a record, and which other records are of the same message. */
export interface RecordHistory {
  /** The runs that edited, sent or discarded it, oldest first. */
  runs: Run[];
  /** The version that is sent in place of the original. */
  edit?: { runId: string; text: string; diff: DiffLine[] };
  /** The id of the record whose replay died as this one. */
  cameFrom?: string;
  /** The ids of the records that its own replays died as. */
  became: string[];
}

function successorsOf(entry: ArchiveEntry, others: ArchiveEntry[]): string[] {
  const counts = Array.from({ length: entry.timesReplayed }, (_none, at) => entry.replays + at + 1);
  return [...new Set(counts.flatMap((count) => successorAmong(others, entry, count)?.id ?? []))];
}

/** Reads only the archive. Rejects with `RecordNotFoundError` or `UnreadableRecordError`. */
export async function recordHistory(options: {
  archive: Archive;
  id: string;
}): Promise<RecordHistory> {
  const rules = { archive: is.required(isArchive), id: is.required(is.text) };
  checkOptions('recordHistory', options, rules);
  const { store } = options.archive;
  const record = await requireRecord('recordHistory', store, options.id);
  const { entry } = record;

  const relatives: ArchiveEntry[] = [];
  for await (const other of search(store, { messageId: entry.messageId }, { onUnreadable() {} }))
    if (messageKeyOf(other) === messageKeyOf(entry)) relatives.push(other);

  const runIds = new Set([entry.editedIn ?? [], stampsOf(entry).map(({ runId }) => runId)].flat());
  const runs = await mapFewAtOnce([...runIds].sort(), (id) =>
    store.runs.get(id).catch((error: unknown) => {
      if (!(error instanceof UnreadableRecordError)) throw error;
    }),
  );
  const text = storedText(record);
  return {
    runs: runs.flatMap((run) => run ?? []),
    edit:
      text === undefined
        ? undefined
        : {
            runId: entry.editedIn as string,
            text,
            diff: diffOf(originalText(decodeMessage(record.bytes)), text),
          },
    cameFrom: relatives.find((other) => successorsOf(other, relatives).includes(entry.id))?.id,
    became: successorsOf(entry, relatives),
  };
}
