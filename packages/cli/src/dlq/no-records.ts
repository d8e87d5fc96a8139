import type { EntityStatus } from '@holdfast/dlq-archiver';
import { subscriptionAt } from '@holdfast/service-bus';

import {
  entityName,
  figure,
  ifConfigured,
  nextCommand,
  paragraph,
  serviceBusConnection,
  storageConnection,
  tell,
} from '../shared';
import type { ArchiveFlags } from './open-archive';

type Flags = ArchiveFlags & { source?: string };

const QUEUE_CHECK_TIMEOUT_MS = 10_000;
const SOURCES_NAMED = 3;
const NO_RECORDS = 'No records match. "holdfast dlq stats" with no filter shows what there is.';

/** Without Manage rights, a topic cannot be told from a queue that has no dead letters. */
export const topicHint = (name: string): string =>
  `If ${name} is a topic, name one of its subscriptions, as ${name}/subscriptions/NAME.`;

/** Most of a subscription's dead letters are in its retry queue, whose name only the app knows. */
export function tellRetryQueueHint({
  source,
  retryQueue,
}: {
  source?: string;
  retryQueue?: string;
}): void {
  if (retryQueue || !subscriptionAt(source)) return;
  tell(
    paragraph(
      "A subscription's retries fail in its retry queue, which was not checked. Name that queue as --source to see its dead letters and records.",
    ),
  );
}

async function queuesOf(flags: Flags): Promise<EntityStatus[]> {
  const { namespaceStatus } = await import('@holdfast/dlq-archiver');
  const source = flags.source && entityName(flags.source, flags);
  const connection = ifConfigured(() => serviceBusConnection(flags));
  const { entities } = await namespaceStatus({
    connection: source ? connection : serviceBusConnection(flags),
    queueConnection: storageConnection(flags),
    sources: source ? [source] : undefined,
    signal: AbortSignal.timeout(QUEUE_CHECK_TIMEOUT_MS),
  });
  return entities;
}

function tellQueued(holding: EntityStatus[], flags: Flags): void {
  const amounts = holding
    .slice(0, SOURCES_NAMED)
    .map(({ source, dead }) => `${figure(dead!.count)}${dead!.isPartial ? '+' : ''} in ${source}`);
  if (holding.length > SOURCES_NAMED) amounts.push('more elsewhere');
  tell(
    paragraph(
      `Nothing in the archive matches, but there are dead letters that have not been archived: ${amounts.join(', ')}.`,
    ),
  );
  const [{ source, kind }] = holding as [EntityStatus];
  const which =
    holding.length > 1 ? [] : [kind === 'storage-queue' ? '--storage-queue' : '--source', source];
  tell(`See them:     ${nextCommand(flags, 'dlq', 'peek', ...which)}`);
  tell(
    `Archive them: ${nextCommand(flags, 'dlq', 'archive', ...(which.length > 0 ? which : ['--all']))}`,
  );
}

/** For a command that found nothing in the archive. What the user wants may still be in its dead-letter queue. */
export async function tellNoRecords(flags: Flags): Promise<void> {
  const { forwardingText, problemText } = await import('@holdfast/dlq-archiver');
  const tellUnknown = (why: string): void =>
    tell(
      paragraph(
        `Nothing in the archive matches. There may be dead letters that have not been archived, but their queues could not be read. ${why}`,
      ),
    );
  let entities: EntityStatus[];
  try {
    entities = await queuesOf(flags);
  } catch (error) {
    return tellUnknown(problemText(error));
  }
  const holding = entities.filter(({ dead }) => dead?.count);
  const [problem] = entities.flatMap(({ problems }) => problems);
  if (holding.length > 0) tellQueued(holding, flags);
  else if (problem) tellUnknown(problem);
  else tell(paragraph(NO_RECORDS));
  if (!flags.source) return;
  tellRetryQueueHint(flags);
  for (const { source, forwardsDeadLettersTo: target } of entities)
    if (target) tell(paragraph(forwardingText(source, target)));
  // The archive knows a topic's records only by subscription.
  if (
    entities.some(({ source }) =>
      source.startsWith(`${flags.source?.toLowerCase()}/subscriptions/`),
    )
  )
    tell(
      paragraph(
        `${flags.source} is a topic. Name one of its subscriptions: ${entities.map(({ source }) => source).join(', ')}.`,
      ),
    );
}
