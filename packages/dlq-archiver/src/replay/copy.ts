import { decodeMessage, type MessageContent } from '@holdfast/service-bus';

import type { StoredEntry, StoredRecord } from '../archive/store';
import { copyIdOf, freshCopy, replayKeyOf, rerunUpToOf } from '../dead-letter';
import { editOf } from '../edits/edit';
import { isExpired } from './eligibility';
import type { ReplaySettings } from './options';

/** A record, with the message that is sent for it. */
export interface ReplayCopy {
  entry: StoredEntry;
  message: MessageContent;
  /** How often the message will have been replayed. */
  replays: number;
  /** Identifies this replay of the message, through its retries and dead letters. */
  replayKey: string;
  /** An earlier replay may have sent it without marking it, so the broker may drop the copy as a duplicate. */
  mayBeRepeat: boolean;
  /** The edit to store with the claim. */
  newEdit?: Buffer;
  /** That edit might run finished steps again. */
  hasUnknownKey?: boolean;
}

export function replayCopyOf(
  record: StoredRecord,
  target: string,
  settings: ReplaySettings,
): ReplayCopy {
  const { entry } = record;
  const replays = entry.replays + entry.timesReplayed + 1;
  const original = decodeMessage(record.bytes);
  const edit = editOf(record, original, settings);
  const message = freshCopy(original, entry, {
    copyId: settings.keepMessageId ? undefined : copyIdOf(entry, replays),
    target,
    expiresAt: isExpired(entry, settings.runtime.clock.now()) ? undefined : entry.expiresAt,
    // Such a record gets this far only if the filter names its reason.
    rerunUpTo: rerunUpToOf(original, entry),
    replays,
    edited: edit?.content,
  });
  return {
    entry,
    message,
    replays,
    replayKey: replayKeyOf(entry.messageId, entry.enqueuedAt.getTime(), replays),
    mayBeRepeat: entry.claimedUntil !== undefined,
    newEdit: edit?.packed,
    hasUnknownKey: edit?.hasUnknownKey,
  };
}
