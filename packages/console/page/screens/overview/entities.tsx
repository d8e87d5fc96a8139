import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

import { addressOf, type Screen } from '../../client/route';
import { sourceOf } from '../../client/selection';
import { useSession } from '../../client/session';
import { Cause } from '../../parts/cause';
import { Card } from '../../parts/layout';
import { Empty } from '../../parts/states';
import { Table, type Column } from '../../parts/table';
import { figure, printableLines } from '../../parts/text';
import { Ago } from '../../parts/time';
import { countText, type Count, type Entity } from './status';

const FIRST_ROWS = 25;

const addressIn = (screen: Screen, { source, kind }: Entity): string =>
  addressOf(screen, sourceOf(source, kind));

function countColumn(
  title: string,
  pick: (entity: Entity) => Count | undefined,
  screen?: Screen,
  tone?: string,
): Column<Entity> {
  function cell(entity: Entity): ComponentChildren {
    const count = pick(entity);
    if (!count || count.count === 0) return <span class="muted">{count ? '0' : '–'}</span>;
    if (!screen) return countText(count);
    return (
      <a
        class={tone && `toned ${tone}`}
        href={addressIn(screen, entity)}
        aria-label={`${title}: ${countText(count)} of ${entity.source}`}
      >
        {countText(count)}
      </a>
    );
  }
  return { title, kind: 'number', cell };
}

function remarkOn(entity: Entity): ComponentChildren {
  const { problems, deadCauses, archivedCauses, forwardsDeadLettersTo } = entity;
  if (problems.length > 0)
    return <span class="toned bad wrap">{printableLines(problems.join(' '))}</span>;
  const groups = [...(deadCauses?.groups ?? []), ...(archivedCauses?.groups ?? [])];
  const [top] = groups.sort((one, other) => other.count - one.count);
  if (top) return <Cause {...top} />;
  return (
    forwardsDeadLettersTo && (
      <span class="muted">Its dead letters go to {printableLines(forwardsDeadLettersTo)}</span>
    )
  );
}

export function Entities({ entities }: { entities: Entity[] }): VNode {
  const { hasArchive } = useSession();
  const [showsAll, setShowsAll] = useState(false);
  const [oldest] = entities.map(({ readAt }) => readAt).sort();
  const name = (entity: Entity): VNode => (
    <a
      class="name"
      title={entity.source}
      href={addressIn(hasArchive && !entity.dead?.count ? 'archive' : 'queue', entity)}
    >
      {printableLines(entity.source)}
    </a>
  );
  return (
    <Card
      title="Queues and subscriptions"
      aside={
        oldest && (
          <span>
            Worst first. Counted <Ago time={oldest} />
          </span>
        )
      }
    >
      {entities.length === 0 ? (
        <Empty title="This namespace has no queues or subscriptions.">
          Check that it is the one you meant. --connection or --settings names another.
        </Empty>
      ) : (
        <Table
          rows={showsAll ? entities : entities.slice(0, FIRST_ROWS)}
          keyOf={({ source }) => source}
          columns={[
            { title: 'Name', cell: name },
            countColumn('Active', ({ active }) => active),
            countColumn('Waiting', ({ waiting }) => waiting, 'retries'),
            countColumn('Dead-lettered', ({ dead }) => dead, 'queue', 'bad'),
            hasArchive && countColumn('Archived', ({ archived }) => archived, 'archive', 'warn'),
            { title: 'Top cause', kind: 'wide', cell: remarkOn },
          ]}
        />
      )}
      {entities.length > FIRST_ROWS && (
        <div class="row card-foot">
          <button onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show only the worst' : `Show all ${figure(entities.length)}`}
          </button>
        </div>
      )}
    </Card>
  );
}
