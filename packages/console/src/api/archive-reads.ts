import {
  recordHistory,
  type ArchiveEntry,
  type ArchiveStats,
  type DiffLine,
  type RecordHistory,
  type Run,
} from '@holdfast/dlq-archiver';
import type { StepSummary } from '@holdfast/inbox';

import { failureOf } from '../server/failure';
import type { Call } from '../server/server';
import { need, type Backend } from './backend';
import { pageOf, type Listing } from './listing';
import { maskedDiff, shownMessage, type ShownMessage } from './message';
import type { Paged } from './queue-reads';
import type { Selection, Selector } from './selection';

export interface ShownRecord extends ArchiveEntry {
  message: ShownMessage;
  steps: StepSummary[];
  history?: Omit<RecordHistory, 'edit'> & { diff?: DiffLine[] };
  /** Why its steps or history could not be read. */
  problems: string[];
}

export class ArchiveReads {
  constructor(
    private readonly backend: Backend,
    private readonly selector: Selector,
  ) {}

  stats(selection: Selection, { signal, partial }: Call<ArchiveStats>): Promise<ArchiveStats> {
    // Unreadable records are counted in the result.
    const options = { signal, onProgress: partial, onUnreadable(): void {} };
    return need(this.backend, 'archive').stats(this.selector.inArchive(selection), options);
  }

  records(
    { after, ...selection }: Paged,
    call: Call<Listing<ArchiveEntry>>,
  ): Promise<Listing<ArchiveEntry>> {
    const archive = need(this.backend, 'archive');
    const filter = this.selector.inArchive(selection);
    return pageOf(
      (note) =>
        archive.list(filter, {
          after,
          signal: call.signal,
          onUnreadable: ({ message }) => note(message),
        }),
      ({ id }) => id,
      call,
    );
  }

  async record({ id }: { id: string }): Promise<ShownRecord> {
    const archive = need(this.backend, 'archive');
    const record = await archive.get(id);
    const problems: string[] = [];
    const without =
      (what: string) =>
      (error: unknown): undefined =>
        void problems.push(`Its ${what} could not be read. ${failureOf(error).message}`);
    const [steps = [], history] = await Promise.all([
      archive.steps(record.id, need(this.backend, 'inbox')).catch(without('steps')),
      recordHistory({ archive, id: record.id })
        .then(({ edit, ...rest }) => ({ ...rest, diff: edit && maskedDiff(edit.diff) }))
        .catch(without('history')),
    ]);
    return {
      ...record,
      message: shownMessage(record.message, record.system),
      steps,
      history,
      problems,
    };
  }

  runs({ after }: { after?: string }, call: Call<Listing<Run>>): Promise<Listing<Run>> {
    const archive = need(this.backend, 'archive');
    return pageOf(
      (note) => archive.runs({ after, onUnreadable: ({ message }) => note(message) }),
      ({ id }) => id,
      call,
    );
  }
}
