import type { VNode } from 'preact';

import type { Output } from '../client/api';
import { addressOf, type Params } from '../client/route';
import { useRead } from '../client/use-call';
import { Card, Page, type Tone } from '../parts/layout';
import { PagedTable, Problems } from '../parts/listing';
import { Busy, Empty, Loaded } from '../parts/states';
import { Table, type Column } from '../parts/table';
import { figure, printableLines } from '../parts/text';
import { Ago } from '../parts/time';

type Group = Output<'outcomes'>['groups'][number];

/** Worst first. */
const TONES: Record<Group['outcome'], Tone> = {
  dead: 'bad',
  retrying: 'warn',
  unknown: 'warn',
  waiting: 'plain',
  gone: 'good',
  discarded: 'plain',
};

const TITLES: Record<Group['outcome'], string> = {
  dead: 'Dead-lettered again',
  retrying: 'Waiting for a retry',
  unknown: 'Outcome not known',
  waiting: 'Still in the queue',
  gone: 'Gone from the queue',
  discarded: 'Discarded',
};

const rankOf = ({ outcome }: Group): number => Object.keys(TONES).indexOf(outcome);
const isOpen = ({ outcome }: Group): boolean => outcome === 'waiting' || outcome === 'retrying';

function nextOf({ outcome, newRecordId, dueAt }: Group['items'][number]): VNode | string {
  if (newRecordId) return <a href={addressOf('record', { id: newRecordId })}>Its new record</a>;
  if (dueAt)
    return (
      <>
        Next try <Ago time={dueAt} />
      </>
    );
  return outcome === 'dead' ? 'In the dead-letter queue' : '';
}

const COLUMNS: Column<Group['items'][number]>[] = [
  {
    title: 'Message',
    cell: ({ id, messageId }) => (
      <a class="name" href={addressOf('record', { id })}>
        {printableLines(messageId) || '(no id)'}
      </a>
    ),
  },
  {
    title: 'Detail',
    kind: 'wide',
    cell: ({ detail = '' }) => <span class="muted wrap">{printableLines(detail)}</span>,
  },
  { title: 'Now', cell: nextOf },
];

function GroupView({ group, runId }: { group: Group; runId: string }): VNode {
  const { outcome, meaning, count, items } = group;
  return (
    <details class="group" open={outcome === 'dead'}>
      <summary>
        <span class={`toned ${TONES[outcome]}`}>{figure(count)}</span> {meaning}
      </summary>
      <Table rows={items} keyOf={({ id }) => id} columns={COLUMNS} />
      {count > items.length && (
        <div class="row card-foot">
          <span class="muted">These are the first {items.length}.</span>
          <a
            class="button"
            href={addressOf('outcome', { id: runId, outcome, after: items.at(-1)?.id })}
          >
            Next page
          </a>
        </div>
      )}
    </details>
  );
}

export function OutcomesCard({ runId }: { runId: string }): VNode {
  const outcomes = useRead(
    'outcomes',
    { id: runId },
    { againMs: (last) => (last?.groups.some(isOpen) ? 5_000 : undefined) },
  );
  const aside = (
    <>
      {outcomes.isLoading && outcomes.data && <Busy>Looking…</Busy>}
      <button onClick={outcomes.reload}>Look again</button>
    </>
  );
  return (
    <Card title="What became of the messages" aside={aside}>
      <Loaded from={outcomes} what="the queues and the archive">
        {({ groups, problems }) => (
          <>
            <Problems problems={problems} />
            {groups.length === 0 && (
              <Empty title="No record names this run.">
                It changed none, or they have since been erased or pruned.
              </Empty>
            )}
            {groups
              .toSorted((one, other) => rankOf(one) - rankOf(other))
              .map((group) => (
                <GroupView key={group.outcome} group={group} runId={runId} />
              ))}
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** All of a run's messages that have one outcome, page by page. */
export function OutcomeScreen({ params }: { params: Params }): VNode {
  const { id = '', outcome = '', after } = params;
  const list = useRead('outcomePage', { id, outcome, after });
  return (
    <Page
      title="What became of the messages"
      tab="Run"
      back={{ label: 'Run', address: addressOf('run', { id }) }}
    >
      <Card title={TITLES[outcome as Group['outcome']] ?? 'Messages'}>
        <PagedTable
          from={list}
          what="the queues and the archive"
          screen="outcome"
          params={params}
          columns={COLUMNS}
          empty={
            <Empty title="No more messages have this outcome.">
              The run shows where they are now.
            </Empty>
          }
        />
      </Card>
    </Page>
  );
}
