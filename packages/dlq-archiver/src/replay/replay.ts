import { checkOptions, systemRuntime, withMessage, type Runtime } from '@holdfast/core';

import { checkFilter } from '../archive/filter';
import type { ArchiveEntry } from '../archive/record';
import { openTransport } from '../transports/open';
import type { Transport } from '../transports/transport';
import { replayRules, withDefaults, type ReplayOptions, type ReplayResult } from './options';
import { ReplayRun } from './replay-run';

/**
 * Sends archived messages again: a canary first, then the rest at a steady rate, for as long as
 * they succeed. Any number may run at once, and each record is sent by one of them.
 */
export function replay(options: ReplayOptions): Promise<ReplayResult> {
  return replayOn(systemRuntime, options);
}

/** @internal */
export async function replayOn(runtime: Runtime, options: ReplayOptions): Promise<ReplayResult> {
  checkOptions('replay', options, replayRules);
  const settings = withDefaults(options, checkFilter('replay', options.filter), hostFor, runtime);
  const hosts = new Map<ArchiveEntry['system'], string | undefined>();
  const transports = new Map<ArchiveEntry['system'], Transport>();

  function transportFor(system: ArchiveEntry['system']): Transport {
    const { connection, queueConnection = connection } = options;
    const transport =
      transports.get(system) ??
      openTransport(
        'replay',
        system,
        system === 'servicebus' ? connection : queueConnection,
        settings,
      );
    transports.set(system, transport);
    return transport;
  }

  function hostFor({ system, source }: ArchiveEntry): string | undefined {
    try {
      if (!hosts.has(system)) hosts.set(system, transportFor(system).hostOf(source));
    } catch {
      // A dry run needs no connection for this system, and sending reports what is wrong with it.
      hosts.set(system, undefined);
    }
    return hosts.get(system);
  }

  try {
    return await new ReplayRun(settings, transportFor).run();
  } catch (error) {
    throw withMessage(error);
  } finally {
    await Promise.all([...transports.values()].map((transport) => transport.close()));
  }
}
