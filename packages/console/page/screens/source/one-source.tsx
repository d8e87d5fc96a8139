import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';

import { addressOf, type Params, type Screen } from '../../client/route';
import { sourceOf } from '../../client/selection';
import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Card, Page } from '../../parts/layout';
import { Loaded } from '../../parts/states';
import { Table } from '../../parts/table';
import { printableLines } from '../../parts/text';
import type { Entity } from '../overview/status';

type View = (props: { params: Params }) => VNode;

function ChooseSource({ screen }: { screen: Screen }): VNode {
  const counts = useRead('queueCounts', {});
  const addressFor = ({ source, kind }: Entity): string =>
    addressOf(screen, sourceOf(source, kind));
  const [first, ...others] = counts.data?.entities ?? [];
  const only = first && others.length === 0 && addressFor(first);
  useEffect(() => void (only && location.replace(only)), [only]);
  return (
    <Page title="Choose a queue or subscription" tab="Messages">
      <Card title="Those that this console was started for">
        <Loaded from={counts} what="their names">
          {({ entities }) => (
            <Table
              rows={entities}
              keyOf={({ source }) => source}
              columns={[
                {
                  title: 'Name',
                  kind: 'wide',
                  cell: (entity) => (
                    <a href={addressFor(entity)}>{printableLines(entity.source)}</a>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

/** A console that was started for some sources shows them one at a time, and never "every source". */
export function withinSources(screen: Screen, Whole: View): View {
  return function WithinSources({ params }) {
    const { isWholeNamespace } = useSession();
    return isWholeNamespace || params.source ? (
      <Whole params={params} />
    ) : (
      <ChooseSource screen={screen} />
    );
  };
}
