import { expandSettings } from '@holdfast/connections';
import { isDate } from 'node:util/types';

import { checkOptions, is, truncate, type Rule, type Rules } from '@holdfast/core';

import { causeIn, isCauseId, isReason, mentions } from './causes';
import { STATUSES, type ArchiveEntry, type DeadLetterFacts, type RecordStatus } from './record';

/** Which records. All that is given must hold; of a list, any one. Only ids and a message's content are case-sensitive. */
export interface ArchiveFilter {
  /** Record ids, whole or as their last eight characters. */
  id?: string | string[];
  /** A queue's name or `topic/subscriptions/name`. */
  source?: string;
  /** The host name of the namespace or storage account that the records came from. */
  host?: string | string[];
  /** Dead-lettered at or after this time. Where that time is not known, `archivedAt` counts too. */
  since?: Date;
  /** Dead-lettered before this time. */
  until?: Date;
  /** Compares `since` and `until` with `deadLetteredAt` alone, as the histogram does. Default false. */
  ignoreArchivedAt?: boolean;
  /** The ids of causes, as `stats` gives them. */
  cause?: string | string[];
  reason?: string | string[];
  errorType?: string | string[];
  /** Text that the description holds, as it is or as a listing folds and cuts it. */
  errorText?: string;
  status?: RecordStatus | RecordStatus[];
  messageId?: string;
  correlationId?: string;
  /** Values by their path in the decoded body, such as `customer.id`, or by `properties.Name`. */
  where?: Record<string, string>;
  /** Text in the decoded body. */
  containing?: string;
  /** Leaves out what was archived, or got the wanted `status`, after this time, so that a count taken then still holds. */
  asOf?: Date;
}

const MAX_FIELD_LENGTH = 1_024;

/** An id as an entry holds it. */
export const fieldText = (text: string): string => truncate(text, MAX_FIELD_LENGTH);

export const isTime = is.rule('a valid Date', (value) => isDate(value) && !Number.isNaN(+value));

const oneOrMore = (rule: Rule): Rule => is.either(rule, is.listOf(rule));

// An empty one must not pass for "every record".
const isWhere = is.rule('an object that gives a string for at least one path', (value) => {
  const fields = is.object.accepts(value) ? Object.entries(value as object) : [];
  const isField = ([path, wanted]: [string, unknown]): boolean =>
    is.text.accepts(path) && typeof wanted === 'string';
  return fields.length > 0 && fields.every(isField);
});

const rules: Rules<ArchiveFilter> = {
  id: oneOrMore(is.text),
  source: is.text,
  host: oneOrMore(is.text),
  since: isTime,
  until: isTime,
  ignoreArchivedAt: is.boolean,
  cause: oneOrMore(is.rule("a cause's id of eight hex digits", isCauseId)),
  reason: oneOrMore(is.text),
  errorType: oneOrMore(is.text),
  errorText: is.text,
  status: oneOrMore(is.oneOf(...STATUSES)),
  messageId: is.text,
  correlationId: is.text,
  where: isWhere,
  containing: is.text,
  asOf: isTime,
};

/** Checks a filter, and spells its values as entries do. */
export function checkFilter(owner: string, filter: ArchiveFilter = {}): ArchiveFilter {
  checkOptions(`${owner}: filter`, filter, rules);
  return {
    ...filter,
    source: filter.source && expandSettings(filter.source).trim().toLowerCase(),
    messageId: filter.messageId && fieldText(filter.messageId),
    correlationId: filter.correlationId && fieldText(filter.correlationId),
  };
}

export const listOf = <Item>(given: Item | Item[] | undefined): Item[] =>
  given === undefined ? [] : ([given].flat() as Item[]);

/** Whether `given` is this word or a list with it, in any letter case. */
export const includesIgnoringCase = (given: string | string[] | undefined, word = ''): boolean =>
  listOf(given).some((one) => one.toLowerCase() === word.toLowerCase());

const allows = (given: string | string[] | undefined, word: string | undefined): boolean =>
  given === undefined || includesIgnoringCase(given, word);

/** The broker's own reasons. A message that has one may still carry the count of its earlier attempts. */
export const BROKER_REASONS = ['MaxDeliveryCountExceeded', 'TTLExpiredException'];

/** A record, or a dead letter that is still in its queue. */
type Candidate = DeadLetterFacts &
  Partial<Pick<ArchiveEntry, 'status' | 'archivedAt' | 'replayedAt' | 'discardedAt'>>;

/**
 * The latest that it can have been dead-lettered. Only holdfast notes that time, along with the
 * attempts. Of any other dead letter, `deadLetteredAt` is only when it was enqueued.
 */
export function deadLetteredBy(candidate: Candidate): Date {
  const { attempts, reason, deadLetteredAt, archivedAt = deadLetteredAt } = candidate;
  const isKnown = attempts !== undefined && !includesIgnoringCase(BROKER_REASONS, reason);
  return isKnown || archivedAt < deadLetteredAt ? deadLetteredAt : archivedAt;
}

function isInSpan(candidate: Candidate, filter: ArchiveFilter): boolean {
  const { since, until, ignoreArchivedAt } = filter;
  const isWithin = (time: Date): boolean => (!since || time >= since) && (!until || time < until);
  if (isWithin(candidate.deadLetteredAt)) return true;
  return !ignoreArchivedAt && isWithin(deadLetteredBy(candidate));
}

function matchedAlready(candidate: Candidate, { asOf, status }: ArchiveFilter): boolean {
  if (!asOf) return true;
  const { archivedAt, replayedAt, discardedAt } = candidate;
  const times = { archived: archivedAt, replayed: replayedAt, discarded: discardedAt };
  const statusAt = status && candidate.status && times[candidate.status];
  return [archivedAt, statusAt].every((time) => !time || time <= asOf);
}

/** Tests all of a checked filter but `id`, which is looked up, and what `matchMessage` tests. */
export function matches(candidate: Candidate, filter: ArchiveFilter): boolean {
  const { reason, messageId, correlationId, errorText, cause } = filter;
  return (
    allows(filter.source, candidate.source) &&
    allows(filter.host, candidate.host) &&
    allows(filter.status, candidate.status) &&
    allows(filter.errorType, candidate.errorType) &&
    isInSpan(candidate, filter) &&
    matchedAlready(candidate, filter) &&
    (!messageId || candidate.messageId === messageId) &&
    (!correlationId || candidate.correlationId === correlationId) &&
    (!reason || listOf(reason).some((one) => isReason(candidate.reason, one))) &&
    (!errorText || mentions(candidate, errorText)) &&
    (!cause || includesIgnoringCase(cause, causeIn(candidate).id))
  );
}
