import type { VNode } from 'preact';

import type { Output } from '../client/api';
import { addressOf } from '../client/route';
import { useRead } from '../client/use-call';
import { Card, type Tone } from '../parts/layout';
import { Problems } from '../parts/listing';
import { Busy, Empty, Loaded } from '../parts/states';
import { Table } from '../parts/table';
import { figure, visible } from '../parts/text';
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

function GroupView({ group, runId }: { group: Group; runId: string }): VNode {
  const { outcome, meaning, count, items } = group;
  return (
    <details class="group" open={outcome === 'dead'}>
      <summary>
        <span class={`toned ${TONES[outcome]}`}>{figure(count)}</span> {meaning}
      </summary>
      <Table
        rows={items}
        keyOf={({ id }) => id}
        columns={[
          {
            title: 'Message',
            cell: ({ id, messageId }) => (
              <a class="name" href={addressOf('record', { id })}>
                {visible(messageId) || '(no id)'}
              </a>
            ),
          },
          {
            title: 'Detail',
            kind: 'wide',
            cell: ({ detail = '' }) => <span class="muted wrap">{visible(detail)}</span>,
          },
          { title: 'Now', cell: nextOf },
        ]}
      />
      {count > items.length && (
        <p class="row card-foot muted">
          These are the first {items.length}. "holdfast dlq runs {runId} --json" lists all.
        </p>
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
