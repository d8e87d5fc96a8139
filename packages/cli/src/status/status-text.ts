import type { Count, EntityStatus, NamespaceStatus, TopCauses } from '@holdfast/dlq-archiver';
import type { CircuitStatus } from '@holdfast/fleet';

import { circuitTable } from '../circuit/circuit-table';
import { topicHint } from '../dlq/no-records';
import { colors, counted, figure, paragraph, printable, table } from '../shared';

const COUNTS = ['active', 'waiting', 'dead', 'archived'] as const;
const ENTITIES_WITH_CAUSES = 5;

function countText(count: Count | undefined): string {
  return count ? `${figure(count.count)}${count.isPartial ? '+' : ''}` : '-';
}

const isEmpty = (entity: EntityStatus): boolean =>
  COUNTS.every((name) => !entity[name]?.count) &&
  entity.problems.length === 0 &&
  !entity.forwardsDeadLettersTo;

/** The name comes last, where a long one pushes nothing out of line. */
function countTable(entities: EntityStatus[]): string {
  const names = COUNTS.filter(
    (name) => name !== 'archived' || entities.some((one) => one.archived),
  );
  const columns = names.map((name) => {
    const cells = [name.toUpperCase(), ...entities.map((entity) => countText(entity[name]))];
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((cell) => cell.padStart(width));
  });
  const sources = ['SOURCE', ...entities.map(({ source }) => printable(source))];
  const [head = '', ...rows] = sources.map((source, row) =>
    [...columns.map((cells) => cells[row]), source].join('  '),
  );
  return [colors().bold(head), ...rows].join('\n');
}

async function causeSections(entities: EntityStatus[]): Promise<string[]> {
  const { causeLine } = await import('@holdfast/dlq-archiver');

  function causeSection(
    source: string,
    place: string,
    total?: Count,
    causes?: TopCauses,
  ): string[] {
    if (!causes) return [];
    const isSample = total?.isPartial || causes.sampled < (total?.count ?? 0);
    const title = `${colors().bold(printable(source))}, ${isSample ? `the oldest ${figure(causes.sampled)} ` : ''}${place}`;
    const rows = causes.groups.map((group) => [group.count, group.id, causeLine(group)]);
    return [`${title}\n${table([], rows)}`];
  }

  const failing = entities.filter((entity) => entity.deadCauses ?? entity.archivedCauses);
  const sections = failing
    .slice(0, ENTITIES_WITH_CAUSES)
    .flatMap(({ source, dead, deadCauses, archived, archivedCauses }) => [
      ...causeSection(source, 'in its dead-letter queue', dead, deadCauses),
      ...causeSection(source, 'in the archive', archived, archivedCauses),
    ]);
  const others = failing
    .slice(ENTITIES_WITH_CAUSES)
    .map(({ source, deadCauses, archivedCauses }) => {
      const [top] = (deadCauses ?? archivedCauses)?.groups ?? [];
      return [source, top && causeLine(top)];
    });
  return others.length > 0 ? [...sections, table(['SOURCE', 'TOP CAUSE'], others)] : sections;
}

function notesOn(entity: EntityStatus): string[] {
  const { source, kind, problems, requiresSession, forwardsTo, forwardsDeadLettersTo } = entity;
  const wasOnlyPeeked = kind === 'queue' && requiresSession === undefined;
  return [
    ...problems.map((problem) => `${source}: ${problem}`),
    forwardsTo && `${source} forwards its messages to ${forwardsTo}.`,
    forwardsDeadLettersTo && `${source} forwards its dead letters to ${forwardsDeadLettersTo}.`,
    wasOnlyPeeked && isEmpty(entity) && topicHint(source),
    kind === 'archive' &&
      `${source} appears only in the archive: it is a Storage Queue, or was deleted.`,
  ].filter((note) => typeof note === 'string');
}

function circuitSection(circuits: CircuitStatus[] = []): string[] {
  const troubled = circuits.filter(({ state }) => state !== 'closed');
  if (troubled.length > 0) return [circuitTable(troubled)];
  return circuits.length > 0 ? [`${counted(circuits.length, 'shared circuit')}, closed.`] : [];
}

export async function statusText(
  status: NamespaceStatus & { circuits?: CircuitStatus[] },
  { showsEmpty }: { showsEmpty: boolean },
): Promise<string> {
  const shown = status.entities.filter((entity) => showsEmpty || !isEmpty(entity));
  const hidden = status.entities.length - shown.length;
  const overview = [
    shown.length > 0 && countTable(shown),
    hidden > 0 &&
      `${counted(hidden, shown.length > 0 ? 'more source' : 'source')} with no messages (see --all).`,
    status.entities.length === 0 && 'This namespace has no queues or subscriptions.',
  ];
  const notes = [...shown.flatMap(notesOn), ...status.problems].map((note) => paragraph(note));
  return [
    overview.filter(Boolean).join('\n'),
    ...circuitSection(status.circuits),
    ...(await causeSections(shown)),
    notes.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
