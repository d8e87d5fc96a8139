import { checkOptions, systemRuntime, withMessage, type Runtime } from '@holdfast/core';

import { checkFilter } from '../archive/filter';
import type { ArchiveEntry } from '../archive/record';
import { checkEdit } from '../edits/edit';
import { Transports } from '../transports/open';
import { replayRules, withDefaults, type ReplayOptions, type ReplayResult } from './options';
import { ReplayRun } from './replay-run';

/**
 * Sends archived messages again, as they were or edited: a canary first, then the rest at a steady
 * rate, for as long as most succeed. Any number may run at once, and each record is sent by one of them.
 */
export function replay(options: ReplayOptions): Promise<ReplayResult> {
  return replayOn(systemRuntime, options);
}

/** @internal */
export async function replayOn(runtime: Runtime, options: ReplayOptions): Promise<ReplayResult> {
  checkOptions('replay', options, replayRules);
  const filter = checkFilter('replay', options.filter);
  checkEdit('replay', options, filter);
  const transports = new Transports('replay', options, { runtime, logger: options.logger });
  const hosts = new Map<ArchiveEntry['system'], string | undefined>();

  function hostFor({ system, source }: ArchiveEntry): string | undefined {
    try {
      if (!hosts.has(system)) hosts.set(system, transports.of(system).hostOf(source));
    } catch {
      // A dry run needs no connection for this system, and sending reports what is wrong with it.
      hosts.set(system, undefined);
    }
    return hosts.get(system);
  }

  try {
    const settings = withDefaults(options, filter, hostFor, runtime);
    return await new ReplayRun(settings, (system) => transports.of(system)).run();
  } catch (error) {
    throw withMessage(error);
  } finally {
    await transports.close();
  }
}
