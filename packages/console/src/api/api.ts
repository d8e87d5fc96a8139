import { editableText } from '@holdfast/dlq-archiver';

import type { Jobs } from '../jobs/jobs';
import type { Intent, Settings } from '../jobs/plan';
import { Previews } from '../jobs/previews';
import type { Api, Call } from '../server/server';
import { ArchiveReads } from './archive-reads';
import { need, type Backend } from './backend';
import { finishStep, isolate, reset, switchDemoApi } from './controls';
import { diffsOf, type Edit } from './diffs';
import { Drafts } from './drafts';
import { outcomePage, outcomesOf, type Outcomes, type OutcomesInput } from './outcomes';
import { overview, queueCounts, type Overview } from './overview';
import { QueueReads } from './queue-reads';
import { Selector, type Search, type Selection } from './selection';

type Nothing = Record<string, never>;
type ById = { id: string };

/** Every endpoint. The page takes its types from here, so the two cannot drift apart. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The inferred type is the API's description.
export function consoleApi(backend: Backend, jobs: Jobs, readOnly: boolean) {
  const selector = new Selector(backend);
  const archive = new ArchiveReads(backend, selector);
  const queues = new QueueReads(selector);
  const previews = new Previews();
  const drafts = new Drafts();
  return {
    reads: {
      session: (_input: Nothing) => ({
        ...backend.target,
        readOnly,
        hasArchive: backend.archive !== undefined,
        isWholeNamespace: backend.sources === undefined,
        demoApi: backend.demoApi && { isUp: backend.demoApi.isUp },
      }),
      status: (_input: Nothing, call: Call<Overview>) => overview(backend, call),
      queueCounts: (selection: Selection, { signal }: Call) =>
        queueCounts(backend, selection, signal),
      search: ({ id }: ById) => selector.recall(id),
      queueStats: queues.stats.bind(queues),
      deadLetters: queues.deadLetters.bind(queues),
      deadLetter: queues.deadLetter.bind(queues),
      retries: queues.retries.bind(queues),
      retry: queues.retry.bind(queues),
      archiveStats: archive.stats.bind(archive),
      records: archive.records.bind(archive),
      record: archive.record.bind(archive),
      outcomes: (input: OutcomesInput, call: Call<Outcomes>) => outcomesOf(backend, input, call),
      outcomePage: outcomePage.bind(null, backend),
      runs: archive.runs.bind(archive),
      run: ({ id }: ById) => need(backend, 'archive').run(id),
      jobs: (_input: Nothing) => jobs.list(),
    },
    privateReads: {
      searches: (search: Search) => ({ id: selector.remember(search) }),
    },
    actions: {
      preview: (intent: Intent, { signal }: Call) =>
        previews.make(intent, { backend, selector, signal }),
      start: ({ preview, ...settings }: Settings & { preview: string }) =>
        jobs.start(() => previews.take(preview, settings), settings),
      // The body for the editor is not masked, so a read-only console does not give it.
      editableText: async ({ id }: ById) => ({
        text: await editableText({ archive: need(backend, 'archive'), id }),
      }),
      draft: drafts.recall.bind(drafts),
      keepDraft: drafts.keep.bind(drafts),
      diffs: (edit: Edit, { signal }: Call) => diffsOf(edit, { backend, selector, signal }),
      finishStep: finishStep.bind(null, backend),
      stop: ({ id }: ById) => jobs.stop(id),
      isolate: isolate.bind(null, backend),
      reset: reset.bind(null, backend),
      demoApi: switchDemoApi.bind(null, backend),
    },
  } satisfies Api;
}

export type ConsoleApi = ReturnType<typeof consoleApi>;
