import type { Action } from '../../src/jobs/plan';

interface Words {
  verb: string;
  doing: string;
  done: string;
  noun: [one: string, many: string];
  /** What it does, for someone who has not read the manual. */
  effect: string;
}

const RECORDS: Words['noun'] = ['message', 'messages'];
const RETRIES: Words['noun'] = ['retry', 'retries'];

export const WORDS: Record<Action, Words> = {
  archive: {
    verb: 'Archive',
    doing: 'Archiving',
    done: 'Archived',
    noun: ['dead letter', 'dead letters'],
    effect:
      'Moves all that is in these dead-letter queues into the archive, from which it can be replayed. A message leaves its queue only once it is stored. Any that arrive meanwhile go too.',
  },
  replay: {
    verb: 'Replay',
    doing: 'Replaying',
    done: 'Replayed',
    noun: RECORDS,
    effect:
      'A few go first, as a canary, and the rest follow only if those succeed. The archive keeps every message, so nothing is lost if they fail again.',
  },
  discard: {
    verb: 'Discard',
    doing: 'Discarding',
    done: 'Discarded',
    noun: RECORDS,
    effect:
      'Marks them as dealt with. They stay in the archive until it is pruned, and can be replayed until then.',
  },
  erase: {
    verb: 'Erase',
    doing: 'Erasing',
    done: 'Erased',
    noun: RECORDS,
    effect:
      'Deletes them from the archive for good, replayed and discarded ones too, with their edits and the results of their steps. This cannot be undone. Messages that are still in a queue are not touched.',
  },
  hurry: {
    verb: 'Hurry',
    doing: 'Hurrying',
    done: 'Hurried',
    noun: RETRIES,
    effect: 'Makes them due now. Do this once the cause of their failure is fixed.',
  },
  cancel: {
    verb: 'Cancel',
    doing: 'Cancelling',
    done: 'Cancelled',
    noun: RETRIES,
    effect:
      'Moves them into the archive as discarded, where they can still be replayed. Each is stored before it is cancelled.',
  },
};

/** The library's totals, each as it reads after its number. */
const TOTALS: Record<string, string> = {
  matched: 'matched',
  sent: 'sent',
  done: 'done',
  archived: 'archived',
  discarded: 'discarded',
  erased: 'erased',
  deleted: 'deleted',
  steps: 'results of steps erased from the inbox',
  pending: 'not reached, and left as they were',
  expired: 'held back: past their expiry',
  outcomeUnknown: 'held back: they may have taken effect already',
  noTarget: 'held back: they have no queue to go to, or are from another namespace',
  notEdited: 'held back: the edit does not apply to them, or changes nothing',
  unknownKey: 'held back: the edit might run their finished steps again',
  failedAgain: 'failed again so far',
  finished: 'marked as finished',
  claimed: 'taken by another replay',
  failed: 'refused or damaged, and left as they were',
  locked: 'locked by another receiver, and left in the queue',
  busy: 'in use by a replay or a running step: erase again later',
  due: 'left alone: they are about to run anyway',
  inDoubt: 'moved, but may also run as scheduled, under the same idempotency key',
  unreadable: 'skipped: damaged, or of a newer format',
  unsearched: 'skipped: their bodies cannot be searched',
};

export const totalText = (name: string): string => TOTALS[name] ?? name;
