// The flags with which `status` and `console` are limited to some sources.
import type { SourceName } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import { entityName, type ConnectionFlags } from '../shared';
import { another } from './filter-flags';

export interface SourceListFlags extends ConnectionFlags {
  source?: string[];
  storageQueue?: string[];
}

export function addSourceListFlags(command: Command): Command {
  return command
    .option(
      '--queue, --source <name>',
      'only this queue, topic or topic/subscriptions/name, for which Listen rights are enough; repeat it for several',
      another,
    )
    .option('--storage-queue <name>', 'a Storage Queue; repeat it for several', another);
}

/** `undefined` means the whole namespace. */
export function sourcesIn(flags: SourceListFlags): SourceName[] | undefined {
  const sources = [
    ...(flags.source ?? []).map((name) => entityName(name, flags)),
    ...(flags.storageQueue ?? []).map((name) => ({ storageQueue: entityName(name, flags) })),
  ];
  return sources.length > 0 ? sources : undefined;
}
