import type { VNode } from 'preact';

import { Act } from '../../actions/act';
import { addressOf, type Params } from '../../client/route';
import { selectionIn } from '../../client/selection';
import { useRead } from '../../client/use-call';
import { Card } from '../../parts/layout';
import { PagedTable } from '../../parts/listing';
import { Empty } from '../../parts/states';
import { printableLines } from '../../parts/text';
import { Ago } from '../../parts/time';
import { SourceFrame } from './frame';

export function RetriesScreen({ params }: { params: Params }): VNode {
  const selection = selectionIn(params);
  const list = useRead('retries', { ...selection, after: params.after });
  const items = list.data?.items ?? [];
  const empty = (
    <Empty title="No waiting retry matches.">
      Nothing needs doing here. Messages that the application scheduled itself are counted as
      waiting, but are not listed.
    </Empty>
  );
  return (
    <SourceFrame screen="retries" selection={selection}>
      {items.length > 0 && (
        <div class="page-head">
          <p class="muted">These failed, and will be tried again by themselves.</p>
          <div class="row">
            <Act action="cancel" selection={selection}>
              Cancel all
            </Act>
            <Act action="hurry" selection={selection} isPrimary>
              Hurry all
            </Act>
          </div>
        </div>
      )}
      <Card title="Waiting retries" aside="In the order of their last failure">
        <PagedTable
          from={list}
          what="the queue"
          screen="retries"
          params={params}
          empty={empty}
          columns={[
            {
              title: 'Message',
              cell: (item) => (
                <a
                  class="name"
                  href={addressOf('retry', {
                    source: item.queue,
                    id: item.id,
                    after: items[items.indexOf(item) - 1]?.cursor ?? params.after,
                  })}
                >
                  {printableLines(item.messageId) || '(no id)'}
                </a>
              ),
            },
            {
              title: 'Source',
              cell: ({ source }) => <span class="name">{printableLines(source)}</span>,
            },
            {
              title: 'Correlation id',
              kind: 'wide',
              cell: ({ correlationId = '' }) => (
                <span class="muted">{printableLines(correlationId)}</span>
              ),
            },
            { title: 'Next attempt', kind: 'number', cell: ({ attempt }) => attempt },
            {
              title: 'First failed',
              cell: ({ firstFailedAt }) => firstFailedAt && <Ago time={firstFailedAt} />,
            },
            { title: 'Due', cell: ({ dueAt }) => <Ago time={dueAt} /> },
          ]}
        />
      </Card>
    </SourceFrame>
  );
}
