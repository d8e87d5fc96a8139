import type { ComponentChildren, VNode } from 'preact';

import type { Listing } from '../../src/api/listing';
import { addressOf, type Params, type Screen } from '../client/route';
import type { Loading } from '../client/use-call';
import { Busy, Loaded, Notice } from './states';
import { Table, type Column } from './table';
import { printableLines } from './text';

interface Props<Item> {
  from: Loading<Listing<Item>>;
  what: string;
  columns: (Column<Item> | false)[];
  /** The view that shows it, for the addresses of other pages. */
  screen: Screen;
  params: Params;
  empty: ComponentChildren;
}

export const Problems = ({ problems }: { problems: string[] }): VNode => (
  <>
    {problems.map((problem) => (
      <Notice key={problem} tone="warn">
        {printableLines(problem)}
      </Notice>
    ))}
  </>
);

/** One page of a list, whose rows appear as they are found. */
export function PagedTable<Item extends { id: string }>(props: Props<Item>): VNode {
  const { from, what, columns, screen, params, empty } = props;
  return (
    <Loaded from={from} what={what}>
      {({ items, next, problems }) => (
        <>
          <Problems problems={problems} />
          {items.length > 0 ? (
            <Table columns={columns} rows={items} keyOf={({ id }) => id} />
          ) : (
            empty
          )}
          {(from.isLoading || next || params.after) && (
            <div class="row card-foot">
              {from.isLoading && <Busy>Looking for more…</Busy>}
              {params.after && (
                <a class="button" href={addressOf(screen, { ...params, after: undefined })}>
                  First page
                </a>
              )}
              {next && (
                <a class="button" href={addressOf(screen, { ...params, after: next })}>
                  Next page
                </a>
              )}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
