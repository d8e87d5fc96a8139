// What the archive's list and the dead-letter queue's share.
import type { ComponentChildren } from 'preact';

import type { Output } from '../../client/api';
import type { Selection } from '../../client/selection';
import type { Loading } from '../../client/use-call';
import { Cause, causeText } from '../../parts/cause';
import { Failed } from '../../parts/states';
import type { Column } from '../../parts/table';
import { counted, figure, printableLines } from '../../parts/text';
import { Moment } from '../../parts/time';
import type { Stats } from './causes';

export type Entry = Output<'records'>['items'][number];
type Row = Pick<Entry, 'id' | 'messageId' | 'source' | 'deadLetteredAt' | 'reason' | 'description'>;

export function columnsOf<Item extends Row>(
  { source }: Selection,
  addressFor: (item: Item) => string,
): (Column<Item> | false)[] {
  return [
    {
      title: 'Message',
      cell: (item) => (
        <a class="name" href={addressFor(item)}>
          {printableLines(item.messageId) || '(no id)'}
        </a>
      ),
    },
    !source && {
      title: 'Source',
      cell: (item) => <span class="name">{printableLines(item.source)}</span>,
    },
    { title: 'Dead-lettered', cell: (item) => <Moment time={item.deadLetteredAt} /> },
    {
      title: 'Cause',
      kind: 'wide',
      cell: (item) => <Cause reason={item.reason} error={item.description} />,
    },
  ];
}

export function titleOf({ data, isWhole }: Loading<Stats>): string {
  if (!data) return 'Messages';
  return isWhole ? counted(data.total, 'message') : `${figure(data.total)}+ messages`;
}

export function causeLabelOf({ data }: Loading<Stats>, { cause }: Selection): string | undefined {
  const group = data?.causes.find(({ id }) => id === cause);
  return group && causeText(group);
}

export const statsFailure = (stats: Loading<Stats>, list: Loading<unknown>): ComponentChildren =>
  stats.failure && !list.failure && <Failed failure={stats.failure} retry={stats.reload} />;
