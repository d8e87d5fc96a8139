import type { Output } from '../../client/api';
import { figure } from '../../parts/text';

export type Status = Output<'status'>;
export type Entity = Status['entities'][number];
export type Circuit = NonNullable<Status['circuits']>[number];
export type Group = NonNullable<Entity['archivedCauses']>['groups'][number];
export type Count = NonNullable<Entity['dead']>;

export const countText = ({ count, isPartial }: Count): string =>
  `${figure(count)}${isPartial ? '+' : ''}`;

export function sumOf(entities: Entity[], ...names: ('dead' | 'archived' | 'waiting')[]): Count {
  const counts = entities.flatMap((entity) => names.flatMap((name) => entity[name] ?? []));
  return {
    count: counts.reduce((sum, { count }) => sum + count, 0),
    isPartial: counts.some(({ isPartial }) => isPartial),
  };
}

export const amountText = (amount: Count, one: string, many = `${one}s`): string =>
  `${countText(amount)} ${amount.count === 1 ? one : many}`;
