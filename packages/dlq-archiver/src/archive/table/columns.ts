import type { Row } from '@holdfast/connections';
import { is, maskSecrets, safeText, type Rule } from '@holdfast/core';

import { CLAIMED_FOR_EVER, editColumns } from '../../edits/columns';
import { isTime } from '../filter';
import { parseRecordId } from '../ids';
import { STATUSES, UnreadableRecordError, type ArchiveEntry } from '../record';
import type { Change, StoredEntry } from '../store';
import { addressOf, entryKeys, partitionOf, recordKeyIn } from './keys';

type Field = Exclude<keyof ArchiveEntry, 'id'>;

const isString = is.rule('a String', (value) => typeof value === 'string');
const isCount = is.integer(0);
const isDateTime = is.rule('a DateTime', isTime.accepts);

const RULES: Record<Field, Rule> = {
  system: is.required(is.oneOf('servicebus', 'storagequeue')),
  host: isString,
  source: is.required(isString),
  foundIn: is.required(isString),
  target: isString,
  messageId: isString,
  correlationId: isString,
  status: is.required(is.oneOf(...STATUSES)),
  reason: is.required(isString),
  description: isString,
  errorType: isString,
  attempts: isCount,
  enqueuedAt: is.required(isDateTime),
  firstFailedAt: isDateTime,
  deadLetteredAt: is.required(isDateTime),
  expiresAt: isDateTime,
  archivedAt: is.required(isDateTime),
  roundTrips: isCount,
  replays: isCount,
  sizeBytes: is.required(is.integer(1, 2 ** 28)),
  timesReplayed: isCount,
  replayedAt: isDateTime,
  replayedTo: isString,
  discardedAt: isDateTime,
  discardReason: isString,
  claimedUntil: isDateTime,
  editedIn: isString,
  runs: isString,
};

const FIELDS = Object.keys(RULES) as Field[];

const ERROR_FIELDS = ['reason', 'description'] as const;

/** The columns that make an entry: none of them holds the message. */
export const ENTRY_COLUMNS = ['PartitionKey', 'RowKey', 'editClaimedUntil', ...FIELDS];

// Counts come from a message's properties, where anyone can write a larger one.
const MAX_INT32 = 2 ** 31 - 1;
// A merge cannot remove a property, so this time stands for no claim.
const UNCLAIMED = new Date(0);

export function entryRow(entry: ArchiveEntry): Row {
  const row: Row = entryKeys(addressOf(entry));
  // Each property costs time in the SDK, so a count of 0 is left out like an absent field.
  for (const field of FIELDS) {
    const value = entry[field];
    if (value) row[field] = typeof value === 'number' ? Math.min(value, MAX_INT32) : value;
  }
  return row;
}

export function changeRow(entry: ArchiveEntry, { edit, ...change }: Change): Row {
  const row: Row = { ...entryKeys(addressOf(entry)), ...change };
  if (edit !== undefined)
    Object.assign(row, editColumns(edit), { editedIn: change.editedIn ?? '' });
  if ('claimedUntil' in change) {
    row.claimedUntil ??= UNCLAIMED;
    if (row.editedIn ?? entry.editedIn)
      Object.assign(row, { editClaimedUntil: row.claimedUntil, claimedUntil: CLAIMED_FOR_EVER });
  }
  return row;
}

function damaged(
  { partitionKey, rowKey }: Row,
  column: string,
  must: string,
): UnreadableRecordError {
  const where = safeText(`"${rowKey}" in partition "${partitionKey}"`, 600);
  return new UnreadableRecordError(
    `The archive's row ${where} was changed outside holdfast: its ${column} must be ${must}. Fix the row, or delete it.`,
  );
}

/** Rows can be edited in Storage Explorer, and a wrong type would misdirect a filter, replay or prune. */
export function entryOf(row: Row): StoredEntry {
  const id = `${row.source}/${recordKeyIn(row.rowKey)}`;
  const entry: Record<string, unknown> = {
    id,
    messageId: '',
    roundTrips: 0,
    replays: 0,
    timesReplayed: 0,
  };
  for (const field of FIELDS) {
    const { required, accepts, must } = RULES[field];
    const value = row[field === 'claimedUntil' && row.editedIn ? 'editClaimedUntil' : field];
    // Azure answers a selected column that a row lacks with null.
    if (value == null && !required) continue;
    if (!accepts(value)) throw damaged(row, field, must);
    entry[field] = value;
  }
  if (partitionOf(String(row.source)) !== row.partitionKey)
    throw damaged(row, 'source', 'the one that its partition names');
  if (!parseRecordId(id)) throw damaged(row, 'RowKey', 'a key that holdfast made');
  if (Number(entry.claimedUntil) === Number(UNCLAIMED)) delete entry.claimedUntil;
  if (entry.editedIn === '') delete entry.editedIn;
  // The release that wrote the row may have known fewer kinds of secret.
  for (const field of ERROR_FIELDS)
    if (entry[field]) entry[field] = maskSecrets(String(row[field]));
  entry.etag = row.etag;
  return entry as unknown as StoredEntry;
}
