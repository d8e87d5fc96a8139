import { namespaceStatus, type NamespaceStatus } from '@holdfast/dlq-archiver';
import type { CircuitStatus } from '@holdfast/fleet';

import { failureOf } from '../server/failure';
import type { Call } from '../server/server';
import type { Backend } from './backend';
import type { Selection } from './selection';

export interface Overview extends NamespaceStatus {
  /** Absent until they are read, and if they cannot be. */
  circuits?: CircuitStatus[];
  /** A missing table looks empty, so the page warns that its name may be wrong. */
  isArchiveMissing?: boolean;
}

export async function overview(backend: Backend, call: Call<Overview>): Promise<Overview> {
  const { connection, queueConnection, archive, sources, logger } = backend;
  const problems: string[] = [];
  let circuits: CircuitStatus[] | undefined;
  let latest: NamespaceStatus | undefined;
  const whole = (status: NamespaceStatus): Overview => ({
    ...status,
    circuits,
    problems: [...status.problems, ...problems],
  });

  async function readCircuits(): Promise<void> {
    try {
      circuits = await backend.circuits?.list();
    } catch (error) {
      problems.push(`The circuits could not be read. ${failureOf(error).message}`);
    }
    if (latest) call.partial(whole(latest));
  }

  const [status, archiveExists] = await Promise.all([
    namespaceStatus({
      connection,
      queueConnection,
      archive,
      sources,
      logger,
      signal: call.signal,
      onProgress: (soFar) => call.partial(whole((latest = soFar))),
    }),
    // The status says so if the archive cannot be read.
    archive?.store.exists(call.signal).catch(() => undefined),
    readCircuits(),
  ]);
  return { ...whole(status), isArchiveMissing: archiveExists === false };
}

/** The broker's counts alone, for one source or for all. */
export function queueCounts(
  backend: Backend,
  { source, system }: Selection,
  signal: AbortSignal,
): Promise<NamespaceStatus> {
  const { connection, queueConnection, logger } = backend;
  const sources = source ? [system ? { storageQueue: source } : source] : backend.sources;
  return namespaceStatus({ connection, queueConnection, sources, logger, signal });
}
