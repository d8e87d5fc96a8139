import type { ComponentChildren, VNode } from 'preact';

import type { Output } from '../../client/api';
import { BodyCard, HistoryCard, PropertyCards, type Happening } from './content';

type Shown = Output<'record'>;

interface ColumnsProps extends Pick<Shown, 'message'> {
  happenings: Happening[];
  /** Above the body. */
  children?: ComponentChildren;
}

export const Columns = ({ message, happenings, children }: ColumnsProps): VNode => (
  <div class="columns">
    <div class="stack">
      {children}
      <BodyCard message={message} />
    </div>
    <div class="stack">
      <HistoryCard happenings={happenings} />
      <PropertyCards message={message} />
    </div>
  </div>
);

export const earlyLife = (
  facts: Pick<Shown, 'enqueuedAt' | 'firstFailedAt' | 'expiresAt' | 'source'>,
): Happening[] => [
  [facts.enqueuedAt, `Arrived in ${facts.source}`],
  [facts.firstFailedAt, 'First failed'],
  [facts.expiresAt, 'Its expiry'],
];
