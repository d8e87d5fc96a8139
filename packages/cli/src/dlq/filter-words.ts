import type { ArchiveFilter } from '@holdfast/dlq-archiver';

/** The flags that give this filter again, but for its source. An age becomes the time that it meant. */
export function filterWords(filter: ArchiveFilter): string[] {
  const values = {
    '--host': filter.host,
    '--since': filter.since?.toISOString(),
    '--until': filter.until?.toISOString(),
    '--cause': filter.cause,
    '--reason': filter.reason,
    '--error-type': filter.errorType,
    '--error': filter.errorText,
    '--message-id': filter.messageId,
    '--correlation-id': filter.correlationId,
    '--id': filter.id,
    '--where': Object.entries(filter.where ?? {}).map(([path, value]) => `${path}=${value}`),
    '--containing': filter.containing,
  };
  return Object.entries(values).flatMap(([flag, given = []]) =>
    [given].flat().flatMap((value) => [flag, value]),
  );
}
