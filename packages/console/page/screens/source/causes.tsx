import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

import { Totals } from '../../actions/totals';
import type { Output } from '../../client/api';
import { addressOf, go, type Screen } from '../../client/route';
import type { Selection } from '../../client/selection';
import type { Loading } from '../../client/use-call';
import { Cause } from '../../parts/cause';
import { Chart } from '../../parts/chart';
import { Card } from '../../parts/layout';
import { Busy, Notice } from '../../parts/states';
import { Table } from '../../parts/table';
import { counted, figure } from '../../parts/text';
import { Ago } from '../../parts/time';

export type Stats = Output<'archiveStats'>;
type Group = Stats['causes'][number];

interface Props {
  screen: Screen;
  selection: Selection;
  stats: Loading<Stats>;
  actionsFor?(group: Group): ComponentChildren;
}

const FIRST_CAUSES = 6;
// For fewer, or for a single bar, the list says as much, and should be in view.
const FEWEST_TO_CHART = 10;

/** A selection's causes and its chart. The list under it reports a failure that they share. */
export function Causes({ screen, selection, stats, actionsFor }: Props): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (!stats.data) return null;
  const { total, causes, otherCauses, histogram, unreadable, unsearched } = stats.data;
  const passedOver = unreadable + unsearched > 0 && (
    <Notice tone="warn">
      <Totals totals={{ unreadable, unsearched }} />
    </Notice>
  );
  if (total === 0) return passedOver || null;
  const narrow = (since: Date, until: Date): void =>
    go(screen, { ...selection, since: since.toJSON(), until: until.toJSON() });
  return (
    <Card title="Causes" aside={!stats.isWhole && !stats.failure && <Busy>Still counting…</Busy>}>
      {passedOver}
      {total >= FEWEST_TO_CHART && histogram.buckets.length > 1 && (
        <Chart histogram={histogram} onSelect={narrow} />
      )}
      <Table
        rows={showsAll ? causes : causes.slice(0, FIRST_CAUSES)}
        keyOf={({ id }) => id}
        columns={[
          { title: 'Count', kind: 'number', cell: ({ count }) => <strong>{figure(count)}</strong> },
          {
            title: 'Cause',
            kind: 'wide',
            cell: (group) => (
              <a class="wrap" href={addressOf(screen, { ...selection, cause: group.id })}>
                <Cause {...group} />
              </a>
            ),
          },
          { title: 'First seen', cell: ({ firstSeen }) => <Ago time={firstSeen} /> },
          { title: 'Last seen', cell: ({ lastSeen }) => <Ago time={lastSeen} /> },
          actionsFor !== undefined && { title: 'Actions', kind: 'actions', cell: actionsFor },
        ]}
      />
      {causes.length > FIRST_CAUSES && (
        <div class="row card-foot">
          {showsAll && otherCauses > 0 && (
            <span class="muted">
              {counted(otherCauses, 'more message')} failed for less common causes.
            </span>
          )}
          <button onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer causes' : `Show ${counted(causes.length, 'cause')}`}
          </button>
        </div>
      )}
    </Card>
  );
}
