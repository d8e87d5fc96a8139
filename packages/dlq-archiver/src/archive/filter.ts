import { expandSettings } from '@holdfast/connections';
import { isDate } from 'node:util/types';

import { checkOptions, is, truncate, type Rule, type Rules } from '@holdfast/core';
import { foldCause } from '@holdfast/monitoring';

import { STATUSES, type ArchiveEntry, type RecordStatus } from './record';

/** Which records. All that is given must hold; of a list, any one. Only ids are case-sensitive. */
export interface ArchiveFilter {
  /** Record ids. */
  id?: string | string[];
  /** A queue's name or `topic/subscriptions/name`. */
  source?: string;
  /** Dead-lettered at or after this time. */
  since?: Date;
  /** Dead-lettered before this time. */
  until?: Date;
  reason?: string | string[];
  errorType?: string | string[];
  /** Text that the description holds, as it is or as `stats` folds it. */
  errorText?: string;
  status?: RecordStatus | RecordStatus[];
  messageId?: string;
  correlationId?: string;
  /** Leaves out what was archived after this time, so that a count taken then still holds. */
  asOf?: Date;
}

const MAX_FIELD_LENGTH = 1_024;

/** An id as an entry holds it. */
export const fieldText = (text: string): string => truncate(text, MAX_FIELD_LENGTH);

export const isTime = is.rule('a valid Date', (value) => isDate(value) && !Number.isNaN(+value));

const oneOrMore = (rule: Rule): Rule => is.either(rule, is.listOf(rule));

const rules: Rules<ArchiveFilter> = {
  id: oneOrMore(is.text),
  source: is.text,
  since: isTime,
  until: isTime,
  reason: oneOrMore(is.text),
  errorType: oneOrMore(is.text),
  errorText: is.text,
  status: oneOrMore(is.oneOf(...STATUSES)),
  messageId: is.text,
  correlationId: is.text,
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

const FOLDED = /<[a-z]+>|…$/;

function mentions(description: string, text: string): boolean {
  if (description.toLowerCase().includes(text)) return true;
  return FOLDED.test(text) && foldCause(description).toLowerCase().includes(text);
}

/** The test of all but `id`, which is looked up instead. */
export function matches(entry: ArchiveEntry, filter: ArchiveFilter): boolean {
  const { since, until, asOf, messageId, correlationId, errorText } = filter;
  return (
    allows(filter.source, entry.source) &&
    allows(filter.status, entry.status) &&
    allows(filter.reason, entry.reason) &&
    allows(filter.errorType, entry.errorType) &&
    (!since || entry.deadLetteredAt >= since) &&
    (!until || entry.deadLetteredAt < until) &&
    (!asOf || entry.archivedAt <= asOf) &&
    (!messageId || entry.messageId === messageId) &&
    (!correlationId || entry.correlationId === correlationId) &&
    (!errorText || mentions(entry.description ?? '', errorText.toLowerCase()))
  );
}
