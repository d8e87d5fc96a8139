import type { VNode } from 'preact';

import { Act } from '../../actions/act';
import { addressOf, type Params } from '../../client/route';
import { selectionIn, type Selection } from '../../client/selection';
import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Card } from '../../parts/layout';
import { PagedTable } from '../../parts/listing';
import { Empty } from '../../parts/states';
import { StatusBadge } from '../../parts/status-badge';
import { Causes } from './causes';
import { StatusLinks } from './filters';
import { SourceFrame } from './frame';
import { causeLabelOf, columnsOf, statsFailure, titleOf, type Entry } from './messages';

function ArchiveActions({
  selection,
  hasMatches,
}: {
  selection: Selection;
  hasMatches: boolean;
}): VNode {
  const { readOnly } = useSession();
  const { status = 'archived', search } = selection;
  return (
    <>
      {search && (
        <Act action="erase" selection={selection}>
          Erase
        </Act>
      )}
      {hasMatches && (status === 'archived' || status === 'any') && (
        <Act action="discard" selection={selection}>
          Discard
        </Act>
      )}
      {hasMatches && !readOnly && (
        <a class="button" href={addressOf('edit', selection)}>
          Edit
        </a>
      )}
      {hasMatches && (
        <Act action="replay" selection={selection} isPrimary>
          Replay all
        </Act>
      )}
    </>
  );
}

export function ArchiveScreen({ params }: { params: Params }): VNode {
  const selection = selectionIn(params);
  const list = useRead('records', { ...selection, after: params.after });
  const stats = useRead('archiveStats', selection);
  const { source, system, search } = selection;
  const empty = (
    <Empty title="Nothing in the archive matches.">
      Try <a href={addressOf('archive', { ...selection, status: 'any' })}>any status</a>, or look in{' '}
      <a href={addressOf('queue', { source, system, search })}>the dead-letter queue</a>, where
      messages are until they are archived.
    </Empty>
  );
  return (
    <SourceFrame screen="archive" selection={selection} causeLabel={causeLabelOf(stats, selection)}>
      <div class="page-head">
        <StatusLinks selection={selection} />
        <div class="row">
          {list.data && (
            <ArchiveActions selection={selection} hasMatches={list.data.items.length > 0} />
          )}
        </div>
      </div>
      {statsFailure(stats, list)}
      <Causes
        screen="archive"
        selection={selection}
        stats={stats}
        actionsFor={({ id, reason }) => (
          <Act action="replay" selection={{ ...selection, cause: id }} about={reason}>
            Replay
          </Act>
        )}
      />
      <Card title={titleOf(stats)} aside={source ? 'Oldest first' : 'By source, oldest first'}>
        <PagedTable<Entry>
          from={list}
          what="the archive"
          screen="archive"
          params={params}
          empty={empty}
          columns={[
            ...columnsOf<Entry>(selection, ({ id }) => addressOf('record', { id })),
            selection.status === 'any' && {
              title: 'Status',
              cell: ({ status }) => <StatusBadge state={status} />,
            },
          ]}
        />
      </Card>
    </SourceFrame>
  );
}
