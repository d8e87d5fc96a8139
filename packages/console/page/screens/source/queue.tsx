import type { VNode } from 'preact';

import { Act } from '../../actions/act';
import { addressOf, type Params } from '../../client/route';
import { selectionIn, sourceOf } from '../../client/selection';
import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Card } from '../../parts/layout';
import { PagedTable } from '../../parts/listing';
import { Empty } from '../../parts/states';
import { Causes } from './causes';
import { SourceFrame } from './frame';
import { causeLabelOf, columnsOf, statsFailure, titleOf } from './messages';

export function QueueScreen({ params }: { params: Params }): VNode {
  const { hasArchive } = useSession();
  const selection = selectionIn(params);
  const list = useRead('deadLetters', { ...selection, after: params.after });
  const stats = useRead('queueStats', selection);
  const { source, system, search } = selection;
  const items = list.data?.items ?? [];
  // From the cursor before it, a message is found with one peek.
  const addressFor = (item: (typeof items)[number]): string =>
    addressOf('dead-letter', {
      ...sourceOf(item.source, item.system),
      id: item.id,
      after: items[items.indexOf(item) - 1]?.cursor ?? params.after,
    });
  const empty = (
    <Empty title="No dead letter in the queue matches.">
      {hasArchive ? (
        <>
          Those that were moved out of it are in{' '}
          <a href={addressOf('archive', { source, system, search })}>the archive</a>.
        </>
      ) : (
        'Start the console with --storage to look in the archive too.'
      )}
    </Empty>
  );
  return (
    <SourceFrame screen="queue" selection={selection} causeLabel={causeLabelOf(stats, selection)}>
      {items.length > 0 && (
        <div class="page-head">
          <p class="muted">
            Looking here moves and locks nothing. To replay, edit or discard these, archive them
            first.
          </p>
          <Act action="archive" selection={{ source, system }} isPrimary>
            Archive the whole queue
          </Act>
        </div>
      )}
      {statsFailure(stats, list)}
      <Causes screen="queue" selection={selection} stats={stats} />
      <Card title={titleOf(stats)} aside="In the queue's order">
        <PagedTable
          from={list}
          what="the dead-letter queue"
          screen="queue"
          params={params}
          empty={empty}
          columns={columnsOf(selection, addressFor)}
        />
      </Card>
    </SourceFrame>
  );
}
