import { checkOptions, is, type Rules } from '@holdfast/core';
import type { ArchiveFilter, PeekOptions, RecordStatus } from '@holdfast/dlq-archiver';

import { Refusal } from '../server/failure';
import { need, type Backend } from './backend';
import { Recent } from './recent';

/** The messages that a view shows. It goes into the URL, so it holds no customer data. */
export interface Selection {
  source?: string;
  /** Set for a Storage Queue. */
  system?: 'storagequeue';
  id?: string;
  /** Default: `archived` in the archive, and none elsewhere. */
  status?: RecordStatus | 'any';
  cause?: string;
  since?: string;
  until?: string;
  /** The id of a `Search`. */
  search?: string;
}

/** Search text. It stays in the server's memory, because a URL would stay in the browser's history after an erase. */
export type Search = Pick<
  ArchiveFilter,
  'where' | 'containing' | 'messageId' | 'correlationId' | 'errorText'
>;

const MAX_SEARCHES = 500;
const MAX_SEARCH_LENGTH = 8_192;

const isTime = is.rule(
  'a time',
  (text) => typeof text === 'string' && !Number.isNaN(Date.parse(text)),
);

const selectionRules: Rules<Selection> = {
  source: is.text,
  system: is.oneOf('storagequeue'),
  id: is.text,
  status: is.oneOf('archived', 'replayed', 'discarded', 'any'),
  cause: is.text,
  since: isTime,
  until: isTime,
  search: is.text,
};

const searchRules: Rules<Search> = {
  where: is.object,
  containing: is.text,
  messageId: is.text,
  correlationId: is.text,
  errorText: is.text,
};

/** Turns selections into the library's options. */
export class Selector {
  private readonly searches = new Recent<Search>(
    MAX_SEARCHES,
    'This search is no longer known. Its text was kept only in the memory of the console that made it.',
  );

  constructor(private readonly backend: Backend) {}

  remember(search: Search): string {
    checkOptions('The search', search, searchRules);
    if (JSON.stringify(search).length > MAX_SEARCH_LENGTH)
      throw new Refusal('too-large', `A search may have at most ${MAX_SEARCH_LENGTH} characters.`);
    return this.searches.add(search);
  }

  /** Throws if it is unknown: without its search, a selection would match far more messages. */
  recall(id: string): Search {
    return this.searches.get(id);
  }

  inArchive(selection: Selection): ArchiveFilter {
    const { status = 'archived' } = selection;
    return { ...this.filterOf(selection), status: status === 'any' ? undefined : status };
  }

  inQueues(selection: Selection): Pick<PeekOptions, 'connection' | 'source' | 'filter' | 'logger'> {
    const { source, ...filter } = this.filterOf(selection);
    const { backend } = this;
    const { logger } = backend;
    return selection.system && source
      ? {
          connection: need(backend, 'queueConnection'),
          source: { storageQueue: source },
          filter,
          logger,
        }
      : { connection: need(backend, 'connection'), source, filter, logger };
  }

  private filterOf(selection: Selection): ArchiveFilter {
    checkOptions('The selection', selection, selectionRules);
    const { source, id, cause, since, until, search } = selection;
    // To the library no source means every source, also those that the console was not given.
    if (this.backend.sources && !source && !id)
      throw new Refusal(
        'invalid',
        'This console was started with --source. Choose one of its sources.',
      );
    return {
      ...(search && this.recall(search)),
      source,
      id,
      cause,
      since: since ? new Date(since) : undefined,
      until: until ? new Date(until) : undefined,
      // A time range selected on the chart must match exactly what its bars count.
      ignoreArchivedAt: since || until ? true : undefined,
    };
  }
}
