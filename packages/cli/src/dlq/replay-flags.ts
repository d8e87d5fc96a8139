import type { ReplayOptions } from '@holdfast/dlq-archiver';
import { InvalidArgumentError, type Command } from 'commander';

import {
  addBusFlags,
  entityName,
  ifConfigured,
  parseDuration,
  serviceBusConnection,
  storageConnection,
  wholeNumber,
  yesOption,
} from '../shared';
import { once } from './filter-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from './open-archive';
import { terminalLogger } from './progress';

export interface QueueFlags extends ArchiveFlags {
  queueConnection?: string;
}

/** What `replay` and `edit` share. */
export interface SendFlags extends QueueFlags {
  why?: string;
  to?: string;
  canary: number;
  canaryTimeout?: number;
  includeExpired?: boolean;
  includeUnknownKey?: boolean;
  keepMessageId?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export function addSendFlags(command: Command): Command {
  return command
    .option('--why <text>', 'the reason, kept with the run', once)
    .option('--to <queue>', "where to send one source's records (default: their own queue)", once)
    .option('--canary <count>', 'how many to watch first; 0 for none', wholeNumber(0), 10)
    .option('--canary-timeout <time>', 'how long to wait for them (default: 2m)', parseDuration)
    .option('--include-expired', 'also send expired messages, with no expiry')
    .option('--include-unknown-key', 'also send edits that might run finished steps again')
    .option(
      '--keep-message-id',
      'keep the original message id, for a consumer that does not use holdfast',
    )
    .option('--dry-run', 'only show what would be sent')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
}

export function addQueueFlags(command: Command): Command {
  addBusFlags(addArchiveFlags(command));
  return command.option(
    '--queue-connection <value>',
    "for Storage Queues in another account than the archive's",
  );
}

/** Records from Storage Queues need no Service Bus connection. */
export function connectionsIn(flags: QueueFlags): {
  connection?: ReplayOptions['connection'];
  queueConnection: string;
} {
  return {
    connection: ifConfigured(() => serviceBusConnection(flags)),
    queueConnection: storageConnection({
      ...flags,
      storage: flags.queueConnection ?? flags.storage,
    }),
  };
}

export async function replayOptionsIn(flags: SendFlags): Promise<ReplayOptions> {
  const { connection, queueConnection } = connectionsIn(flags);
  return {
    archive: await openArchive(flags),
    connection: connection ?? queueConnection,
    queueConnection,
    why: flags.why,
    target: flags.to && entityName(flags.to, flags),
    canary: flags.canary,
    canaryTimeoutMs: flags.canaryTimeout,
    includeExpired: flags.includeExpired,
    includeUnknownKey: flags.includeUnknownKey,
    keepMessageId: flags.keepMessageId,
    logger: terminalLogger,
  };
}

/** Reads `10%` or `0.1`. */
export function parseShare(text: string): number {
  const [, amount, percent] = /^(\d+(?:\.\d+)?)(%?)$/.exec(text.trim()) ?? [];
  const share = Number(amount) / (percent ? 100 : 1);
  if (share <= 0.9) return share;
  throw new InvalidArgumentError('Give a share of at most 90%, such as 5% or 0.05.');
}
