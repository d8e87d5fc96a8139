import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import {
  checkOptions,
  describeError,
  errorLine,
  is,
  systemRuntime,
  type LoggerOption,
} from '@holdfast/core';

import { isArchive, type Archive } from '../archive/archive';
import type { ArchiveEntry } from '../archive/record';
import { listRules, search, type ListOptions } from '../archive/search';
import { causeOf, copyIdOf, replayKeyOf } from '../dead-letter';
import { isAnyConnection, Transports } from '../transports/open';
import type { CopyStatus, QueueSurvey } from '../transports/transport';
import type { Run } from './run';
import { stampsOf, type RunStamp } from './stamps';
import { NewRecords } from './new-records';

/** The options of `runOutcomes`. */
export interface RunOutcomesOptions extends ListOptions {
  archive: Archive;
  runId: string;
  /** Without it the queues are not looked at, and only the archive can tell. */
  connection?: ServiceBusConnection | QueueConnection;
  /** For records from Storage Queues. Default: `connection`. */
  queueConnection?: QueueConnection;
  logger?: LoggerOption;
}

/** What each outcome means, and so all that it claims. */
export const RUN_OUTCOMES = {
  gone: 'gone from the queue, and not found among the dead letters',
  waiting: 'in the queue, with no failure so far',
  retrying: 'failed again, and waiting for a retry',
  dead: 'dead-lettered again',
  unknown: 'sent, but its outcome is not known',
  discarded: 'marked as discarded',
} as const;

/** What became of one record's message, as far as was observed. */
export interface RunOutcome {
  /** The record's id. */
  id: string;
  messageId: string;
  outcome: keyof typeof RUN_OUTCOMES;
  /** Why it is `dead`, or why it is `unknown`. */
  detail?: string;
  /** For `dead`: its new record. Absent while it is still in the dead-letter queue. */
  newRecordId?: string;
  /** For `retrying`: when its next try is due. */
  dueAt?: Date;
}

type Finding = Omit<RunOutcome, 'id' | 'messageId'>;
type Survey = QueueSurvey | { problem: string };

const unknown = (detail: string): Finding => ({ outcome: 'unknown', detail });

function findingOf({ state, cause, dueAt }: CopyStatus): Finding {
  if (state === 'dead-lettered') return { outcome: 'dead', detail: cause };
  if (state === 'waiting') return { outcome: 'waiting' };
  return { outcome: 'retrying', ...(dueAt && { dueAt: new Date(dueAt) }) };
}

/** Looks at each queue once, and then at the archive, which is the order in which a failure moves. */
class Observer {
  private readonly startedAt = new Date();
  private readonly places = new Map<string, Promise<[Survey, NewRecords]>>();

  constructor(
    private readonly run: Run,
    private readonly options: RunOutcomesOptions,
    private readonly transports: Transports,
  ) {}

  async find(entry: ArchiveEntry, { replays = 0 }: RunStamp): Promise<Finding> {
    const target = this.run.target ?? entry.target ?? '';
    const key = `${entry.system} ${target}`;
    if (!this.places.has(key)) this.places.set(key, this.observe(entry, target));
    const [survey, newRecords] = await (this.places.get(key) as Promise<[Survey, NewRecords]>);

    const successor = newRecords.successorOf(entry, replays);
    if (successor)
      return { outcome: 'dead', detail: causeOf(successor), newRecordId: successor.id };
    if ('problem' in survey) return unknown(survey.problem);
    const copy =
      survey.copies.get(replayKeyOf(entry.messageId, +entry.enqueuedAt, replays)) ??
      survey.copies.get(copyIdOf(entry, replays));
    if (copy) return findingOf(copy);
    if (this.run.state === 'unfinished' && Number(entry.replayedAt) >= +this.startedAt)
      return unknown('The run is still going, and sent it after this check began.');
    if (survey.doubt) return unknown(survey.doubt);
    if (entry.system === 'storagequeue' && newRecords.hasUntracedIn(target))
      return unknown(
        'An unidentified message has since reached the poison queue, and may be this one.',
      );
    return { outcome: 'gone' };
  }

  private async observe(entry: ArchiveEntry, target: string): Promise<[Survey, NewRecords]> {
    const { archive, signal } = this.options;
    const survey = await this.survey(entry, target).catch((error: unknown) => {
      signal?.throwIfAborted();
      return { problem: `${target} could not be read: ${errorLine(describeError(error))}` };
    });
    return [survey, await NewRecords.since(this.run.startedAt, archive.store, signal)];
  }

  private async survey(entry: ArchiveEntry, target: string): Promise<Survey> {
    if (!this.transports.has(entry.system)) return { problem: `${target} was not checked.` };
    const transport = this.transports.of(entry.system);
    const host = transport.hostOf(target);
    if (host && this.run.hosts.length > 0 && !this.run.hosts.includes(host))
      return { problem: `It was sent to ${this.run.hosts.join(' or ')}, not to ${host}.` };
    return transport.survey(target, this.options.signal);
  }
}

/**
 * Streams what became of each record that a replay sent or a discard marked, by peeking at the queues
 * and reading the archive. A record that has since been erased or pruned is left out.
 */
export async function* runOutcomes(options: RunOutcomesOptions): AsyncGenerator<RunOutcome> {
  checkOptions('runOutcomes', options, {
    ...listRules,
    archive: is.required(isArchive),
    runId: is.required(is.text),
    connection: isAnyConnection,
    queueConnection: isConnection.queue,
    logger: is.logger,
  });
  const { archive, runId, logger } = options;
  const run = await archive.run(runId);
  if (run.kind !== 'replay' && run.kind !== 'discard') return;
  const transports = new Transports('runOutcomes', options, { runtime: systemRuntime, logger });
  const observer = new Observer(run, options, transports);
  // A run that was killed may have reached sources that it never recorded.
  const source =
    run.state !== 'unfinished' && run.sources.length === 1 ? run.sources[0] : undefined;
  try {
    const filter = { source, status: ['replayed' as const, 'discarded' as const] };
    for await (const entry of search(archive.store, filter, options)) {
      const stamp = stampsOf(entry).find((one) => one.runId === runId);
      if (!stamp) continue;
      const { id, messageId } = entry;
      if (stamp.replays) yield { id, messageId, ...(await observer.find(entry, stamp)) };
      else yield { id, messageId, outcome: 'discarded' };
    }
  } finally {
    await transports.close();
  }
}
