import { HoldfastError, is, OptionError, type Rules } from '@holdfast/core';
import { readText, writeText } from '@holdfast/recovery';
import {
  declaredBodyOf,
  withBodyBytes,
  type BrokerMessage,
  type MessageContent,
} from '@holdfast/service-bus';

import { listOf, type ArchiveFilter } from '../archive/filter';
import { UnreadableRecordError } from '../archive/record';
import type { StoredRecord } from '../archive/store';
import { isOwnKeyUnknown } from '../dead-letter';
import { MAX_EDIT_BYTES } from './columns';
import { compact, indent, isJson, isObjectText, mergePatch } from './json-text';

/** How to change a body. Give one of the two. */
export interface EditOptions {
  /** A JSON merge patch for each body. Give it as text if it holds a long number. */
  patch?: string | object;
  /** The whole new text, for the one record that `filter.id` names. Start from `editableText`. */
  body?: string;
}

/** A record cannot be edited in this way. The message never quotes the body. */
export class EditRefusedError extends HoldfastError {
  override name = 'EditRefusedError';
}

/** A record's message in the version that is to be sent. */
export interface Edit {
  before: string;
  after: string;
  content: MessageContent;
  /** What to store with the record, unless it already has this edit. */
  packed?: Buffer;
  /** It is new, and might run finished steps again. */
  hasUnknownKey: boolean;
}

const MAX_TEXT_LENGTH = 4_000_000;

const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');

// JSON would write these as null, which in a patch removes the member.
function refuseNonFinite(this: Record<string, unknown>, name: string, value: unknown): unknown {
  if (typeof value === 'number' ? Number.isFinite(value) : value !== null || this[name] === null)
    return value;
  throw new RangeError();
}

const patchText = (patch: unknown): string =>
  typeof patch === 'string' ? patch : JSON.stringify(patch, refuseNonFinite);

function isPatch(patch: unknown): boolean {
  try {
    const text = patchText(patch);
    return isJson(text) && isObjectText(text);
  } catch {
    return false;
  }
}

export const editRules: Rules<EditOptions> = {
  patch: is.rule('a JSON object, or the text of one, with no NaN or invalid Date', isPatch),
  body: is.text,
};

export const asksForEdit = ({ patch, body }: EditOptions): boolean =>
  patch !== undefined || body !== undefined;

export function checkEdit(
  owner: string,
  { patch, body }: EditOptions,
  filter: ArchiveFilter,
): void {
  if (body === undefined) return;
  if (patch !== undefined) throw new OptionError(`${owner}: give patch or body, not both.`);
  if (listOf(filter.id).length !== 1)
    throw new OptionError(`${owner}: body replaces one record's body, so filter.id must name one.`);
}

/** Throws an `EditRefusedError` if the body is no text that can be written back. */
export function originalText(message: BrokerMessage): string {
  if (!withBodyBytes(message, Buffer.alloc(0)))
    throw new EditRefusedError('The body is an AMQP map, list or number, and not text.');
  let text: string;
  try {
    text = readText(declaredBodyOf(message));
  } catch {
    throw new EditRefusedError(
      'The body is not text in the charset and encoding that it declares.',
    );
  }
  if (text.length > MAX_TEXT_LENGTH) throw new EditRefusedError('The body is too large to edit.');
  return text;
}

export function storedText({ entry, edit }: StoredRecord): string | undefined {
  if (!entry.editedIn) return undefined;
  try {
    // Three bytes of UTF-8 at most for each unit of a string's length.
    const options = { maxOutputLength: MAX_TEXT_LENGTH * 3 };
    if (edit?.length) return zlib().gunzipSync(edit, options).toString();
  } catch {
    // Reported below.
  }
  throw new UnreadableRecordError(
    `The record "${entry.id}" has an edit that is damaged, or needs a later holdfast.`,
  );
}

const isStructured = (text: string): boolean => /^\s*[{[]/.test(text) && isJson(text);
const isCompact = (text: string): boolean => isStructured(text) && compact(text) === text;

/** JSON on one line is laid out for the editor, and `replaced` puts it on one line again. */
export const textForEditor = (text: string): string => (isCompact(text) ? indent(text) : text);

function replaced(before: string, text: string, contentType = ''): string {
  const wasMeantAsJson = isObjectText(before) || isStructured(before) || /json/i.test(contentType);
  if (wasMeantAsJson && !isJson(text)) throw new EditRefusedError('The edit is not valid JSON.');
  if (isCompact(before)) return compact(text);
  // Most editors end a file with a line break.
  return before.endsWith('\n') ? text : text.replace(/\r?\n$/, '');
}

function patched(before: string, patch: string): string {
  if (isJson(before) && isObjectText(before)) return mergePatch(before, patch);
  throw new EditRefusedError('The body is not a JSON object, so a patch does not apply.');
}

const isSame = (one: string, other: string): boolean =>
  one === other || (isStructured(one) && isJson(other) && compact(one) === compact(other));

/** Only one version of a record is ever sent. */
export function checkNoneSent({ entry }: StoredRecord): void {
  if (entry.timesReplayed > 0)
    throw new EditRefusedError(
      'The record has already been replayed with a different body. If that failed again, edit its new record.',
    );
  if (entry.claimedUntil || entry.editedIn)
    throw new EditRefusedError(
      'An unfinished replay may have sent another version. Replay it without an edit.',
    );
}

function packNew(record: StoredRecord, text: string): Buffer {
  checkNoneSent(record);
  // zlib's buffer has room to spare, which a copy does not keep alive.
  const packed = Buffer.from(zlib().gzipSync(text));
  if (packed.length <= MAX_EDIT_BYTES && text.length <= MAX_TEXT_LENGTH) return packed;
  throw new EditRefusedError('The edit is too large to store: over 256 KiB when compressed.');
}

/**
 * The edit that is asked for, or else the one that the record has. It always starts from the
 * original, so asking again after a crash gives the same version.
 */
export function editOf(
  record: StoredRecord,
  message: BrokerMessage,
  { patch, body }: EditOptions,
): Edit | undefined {
  const stored = storedText(record);
  if (stored === undefined && !asksForEdit({ patch, body })) return undefined;
  const before = originalText(message);
  let after = stored as string;
  if (patch !== undefined) after = patched(before, patchText(patch));
  if (body !== undefined) after = replaced(before, body, message.fields.contentType);
  if (isSame(before, after)) throw new EditRefusedError('The edit changes nothing.');
  const packed = after === stored ? undefined : packNew(record, after);
  const bytes = writeText(declaredBodyOf(message), after);
  const content = bytes && withBodyBytes(message, bytes);
  const hasUnknownKey = packed !== undefined && isOwnKeyUnknown(message, record.entry);
  if (content) return { before, after, content, packed, hasUnknownKey };
  throw new EditRefusedError(
    "The edit has characters that cannot be written in the body's charset.",
  );
}
