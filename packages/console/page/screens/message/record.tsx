import type { VNode } from 'preact';

import { Act } from '../../actions/act';
import type { Output } from '../../client/api';
import { addressOf, type Params } from '../../client/route';
import { sourceOf } from '../../client/selection';
import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Diff } from '../../parts/diff';
import { Card, Page } from '../../parts/layout';
import { Problems } from '../../parts/listing';
import { Loaded, Notice } from '../../parts/states';
import { StatusBadge } from '../../parts/status-badge';
import { printableLines } from '../../parts/text';
import { runTitle } from '../runs';
import { ErrorCard, type Happening } from './content';
import { StepsCard } from './steps';
import { Columns, earlyLife } from './columns';

type Shown = Output<'record'>;

const recordLink = (id: string, text: string): VNode => (
  <a href={addressOf('record', { id })}>{text}</a>
);

/** A record that an earlier release dealt with names no run. */
function laterLife({ history, ...record }: Shown): Happening[] {
  if (!history?.runs.length) {
    return [
      [record.replayedAt, `Replayed to ${record.replayedTo}`],
      [record.discardedAt, `Discarded: ${record.discardReason}`],
    ];
  }
  return history.runs.map((run) => [
    run.startedAt,
    <>
      <a href={addressOf('run', { id: run.id })}>{printableLines(runTitle(run))}</a>
      {printableLines(`, by ${run.by}${run.why ? `: ${run.why}` : ''}`)}
    </>,
  ]);
}

function Relatives({ history }: Pick<Shown, 'history'>): VNode {
  const latest = history?.became.at(-1);
  return (
    <>
      {history?.cameFrom && (
        <Notice>
          <p>
            This is a replay that failed again.{' '}
            {recordLink(history.cameFrom, 'See the earlier record')}
          </p>
        </Notice>
      )}
      {latest && (
        <Notice tone="warn">
          <p>Its replay failed again. {recordLink(latest, 'See the new record')}</p>
        </Notice>
      )}
    </>
  );
}

function RecordActions({ record: { id, status } }: { record: Shown }): VNode {
  const { readOnly } = useSession();
  const selection = { id, status };
  return (
    <>
      <StatusBadge state={status} />
      <Act action="erase" selection={selection}>
        Erase
      </Act>
      {status === 'archived' && (
        <Act action="discard" selection={selection}>
          Discard
        </Act>
      )}
      {!readOnly && status !== 'replayed' && (
        <a class="button" href={addressOf('edit', selection)}>
          Edit
        </a>
      )}
      <Act action="replay" selection={selection} isPrimary={status === 'archived'}>
        {status === 'replayed' ? 'Replay again' : 'Replay'}
      </Act>
    </>
  );
}

export function RecordScreen({ params: { id = '' } }: { params: Params }): VNode {
  const found = useRead('record', { id });
  const { data } = found;
  const back = {
    label: `Archive${data ? ` of ${data.source}` : ''}`,
    address: addressOf('archive', data && sourceOf(data.source, data.system)),
  };
  return (
    <Page
      title={data?.messageId || 'Message'}
      tab="Message"
      back={back}
      aside={data && <RecordActions record={data} />}
    >
      <Loaded from={found} what="the message">
        {(record) => (
          <Columns
            message={record.message}
            happenings={[
              ...earlyLife(record),
              [record.deadLetteredAt, 'Dead-lettered'],
              [record.archivedAt, 'Archived'],
              ...laterLife(record),
            ]}
          >
            <Problems problems={record.problems} />
            <Relatives history={record.history} />
            <ErrorCard {...record} />
            {record.history?.diff && (
              <Card title="Edit" aside="Sent in place of the original below">
                <Diff lines={record.history.diff} label="The edit" />
              </Card>
            )}
            {record.steps.length > 0 && <StepsCard record={record} />}
          </Columns>
        )}
      </Loaded>
    </Page>
  );
}
