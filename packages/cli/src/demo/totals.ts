import { table } from '../shared';

/** What the demo's sender, payment API, archive and broker each saw. The lists hold order ids. */
export interface Totals {
  sent: string[];
  charged: string[];
  archived: string[];
  leftOnBroker: number;
  retried: number;
  rescheduled: number;
  parked: number;
  deadLettered: number;
  replayed: number;
  callsWhileDown: number;
}

/** The orders that were neither charged nor archived, or that turn up more than once. */
export function unaccountedFor({
  sent,
  charged,
  archived,
}: Pick<Totals, 'sent' | 'charged' | 'archived'>): string[] {
  const ends = [...charged, ...archived];
  return sent.filter((id) => ends.filter((other) => other === id).length !== 1);
}

export function totalsText(totals: Totals): string {
  const orders = table(
    [],
    [
      ['Orders sent', totals.sent.length],
      ['  charged', totals.charged.length],
      ['  kept in the archive', totals.archived.length],
      ['  left in the queue or its DLQ', totals.leftOnBroker],
      ['  unaccounted for', unaccountedFor(totals).length],
      ['', undefined],
      ['Calls retried in place', totals.retried],
      ['Calls to the API while it was down', totals.callsWhileDown],
      ['Copies rescheduled', totals.rescheduled],
      ['Copies parked', totals.parked],
      ['Dead-lettered', totals.deadLettered],
      ['Replayed', totals.replayed],
    ],
  );
  return `\n${orders}`;
}
