import { checkOptions, is } from '@holdfast/core';
import { decodeMessage } from '@holdfast/service-bus';

import { isArchive, requireRecord, type Archive } from '../archive/archive';
import { checkFilter, type ArchiveFilter } from '../archive/filter';
import { UnreadableRecordError } from '../archive/record';
import { listRules, search, type ListOptions } from '../archive/search';
import type { StoredEntry, StoredRecord } from '../archive/store';
import { batches, MESSAGES_AT_ONCE } from '../batches';
import { diffOf, type DiffLine } from './diff';
import {
  asksForEdit,
  checkEdit,
  checkNoneSent,
  editOf,
  EditRefusedError,
  editRules,
  originalText,
  textForEditor,
  type Edit,
  type EditOptions,
} from './edit';

/** The options of `previewEdit`. */
export interface PreviewEditOptions extends EditOptions, ListOptions {
  archive: Archive;
  /** Default: every record that is `archived`. */
  filter?: ArchiveFilter;
}

/** What an edit would do to one record: a `diff`, or the `problem` for which it would not be sent. */
export interface EditPreview {
  id: string;
  messageId: string;
  diff?: DiffLine[];
  problem?: string;
  /** What to check first. `replay` holds the record back unless given `includeUnknownKey`. */
  caution?: string;
}

const UNKNOWN_KEY =
  "The dead letter does not record its handler's key. If the handler's own idempotencyKey reads a field that the edit changes, its finished steps would run again.";

function previewOf(record: StoredRecord, options: EditOptions): EditPreview {
  const { id, messageId } = record.entry;
  const message = decodeMessage(record.bytes);
  try {
    const { before, after, hasUnknownKey } = editOf(record, message, options) as Edit;
    return {
      id,
      messageId,
      diff: diffOf(before, after),
      ...(hasUnknownKey && { caution: UNKNOWN_KEY }),
    };
  } catch (error) {
    if (!(error instanceof EditRefusedError || error instanceof UnreadableRecordError)) throw error;
    return { id, messageId, problem: error.message };
  }
}

/** Streams what `replay` would change, given the same `filter` and `patch` or `body`. It changes nothing. */
export async function* previewEdit(options: PreviewEditOptions): AsyncGenerator<EditPreview> {
  const owner = 'previewEdit';
  const rules = { ...editRules, ...listRules, archive: is.required(isArchive), filter: is.object };
  if (!asksForEdit(options ?? {})) rules.patch = is.required(editRules.patch);
  checkOptions(owner, options, rules);
  const filter = checkFilter(owner, options.filter);
  checkEdit(owner, options, filter);
  const { store } = options.archive;
  const entries = search(store, { ...filter, status: filter.status ?? 'archived' }, options);
  const limits = { ...MESSAGES_AT_ONCE, count: 8 };
  for await (const batch of batches<StoredEntry>(entries, limits)) {
    const readings = await store.readAll(batch);
    for (const [index, { id, messageId }] of batch.entries()) {
      const reading = readings[index];
      if (reading instanceof Error) yield { id, messageId, problem: reading.message };
      else if (reading) yield previewOf(reading, options);
    }
    // Most callers want only the first few.
    limits.count = Math.min(limits.count * 4, MESSAGES_AT_ONCE.count);
  }
}

/**
 * A record's body as text to edit and pass as `body`: decoded, with JSON laid out, and nothing
 * masked or cut. Rejects with `EditRefusedError` if it is no text, or a version may have been sent.
 */
export async function editableText(options: { archive: Archive; id: string }): Promise<string> {
  const rules = { archive: is.required(isArchive), id: is.required(is.text) };
  checkOptions('editableText', options, rules);
  const record = await requireRecord('editableText', options.archive.store, options.id);
  checkNoneSent(record);
  return textForEditor(originalText(decodeMessage(record.bytes)));
}
