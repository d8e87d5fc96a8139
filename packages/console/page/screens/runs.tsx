import type { VNode } from 'preact';

import { totalText, WORDS } from '../actions/words';
import type { Output } from '../client/api';
import { addressOf, type Params } from '../client/route';
import { useSession } from '../client/session';
import { useRead } from '../client/use-call';
import { Card, Page } from '../parts/layout';
import { PagedTable } from '../parts/listing';
import { Empty } from '../parts/states';
import { StatusBadge } from '../parts/status-badge';
import { Table } from '../parts/table';
import { figure, printableLines } from '../parts/text';
import { Ago } from '../parts/time';

type Run = Output<'run'>;

const VERBS: Record<Run['kind'], string> = {
  replay: 'Replay',
  discard: 'Discard',
  erase: 'Erase',
  prune: 'Prune',
  hurry: 'Hurry retries',
  cancel: 'Cancel retries',
  'mark-finished': 'Mark a step as finished',
};

export function runTitle({ kind, sources }: Run): string {
  const verb = VERBS[kind];
  return sources.length > 0 ? `${verb} in ${sources.join(', ')}` : verb;
}

function resultOf({ totals }: Run): string {
  const name = ['sent', 'discarded', 'erased', 'deleted', 'done', 'finished'].find(
    (one) => one in totals,
  );
  return name ? `${figure(totals[name] ?? 0)} ${totalText(name)}` : '';
}

/** Archiving is no run, and a job that failed at once left none. They are found here. */
function JobsCard(): VNode | null {
  const jobs = useSession().jobs?.filter(({ runId, endedAt }) => !runId || !endedAt) ?? [];
  if (jobs.length === 0) return null;
  return (
    <Card title="Jobs of this console" aside="Listed until it stops">
      <Table
        rows={jobs}
        keyOf={({ id }) => id}
        columns={[
          {
            title: 'Job',
            kind: 'wide',
            cell: ({ id, action }) => <a href={addressOf('job', { id })}>{WORDS[action].verb}</a>,
          },
          {
            title: 'Done',
            kind: 'number',
            cell: ({ done, preview }) => `${figure(done)} of ${figure(preview.count)}`,
          },
          { title: 'Started', cell: ({ startedAt }) => <Ago time={startedAt} /> },
          { title: 'State', cell: ({ state }) => <StatusBadge state={state} /> },
        ]}
      />
    </Card>
  );
}

export function RunsScreen({ params }: { params: Params }): VNode {
  const list = useRead('runs', { after: params.after });
  const empty = (
    <Empty title="Nothing has been replayed, discarded or erased yet.">
      Each run is recorded here, from the console or the command line.{' '}
      <a href={addressOf('')}>The overview</a> shows what needs doing.
    </Empty>
  );
  return (
    <Page title="Runs" tab="Runs">
      <JobsCard />
      <Card title="Who did what, and why" aside="Newest first">
        <PagedTable
          from={list}
          what="the runs"
          screen="runs"
          params={params}
          empty={empty}
          columns={[
            {
              title: 'Run',
              cell: (run) => (
                <a class="name" href={addressOf('run', { id: run.id })}>
                  {printableLines(runTitle(run))}
                </a>
              ),
            },
            { title: 'Result', kind: 'number', cell: resultOf },
            { title: 'Why', kind: 'wide', cell: ({ why = '' }) => printableLines(why) },
            { title: 'By', cell: ({ by }) => <span class="name muted">{printableLines(by)}</span> },
            { title: 'Started', cell: ({ startedAt }) => <Ago time={startedAt} /> },
            { title: 'State', cell: ({ state }) => <StatusBadge state={state} /> },
          ]}
        />
      </Card>
    </Page>
  );
}
