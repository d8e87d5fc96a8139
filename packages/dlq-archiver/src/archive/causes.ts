// What a dead letter failed of: its innermost error, the same with ids folded, and a short id for that.
import { fingerprint } from '@holdfast/core';
import { foldCause } from '@holdfast/monitoring';

import type { DeadLetterFacts } from './record';

/** What the records of one cause have in common. */
export interface Cause {
  /** Eight hex digits, the same in the queue and in the archive. A filter takes it as `cause`. */
  id: string;
  reason: string;
  errorType?: string;
  /** The innermost error of the description, with ids and numbers folded. */
  error: string;
}

type Failure = Pick<DeadLetterFacts, 'reason' | 'errorType' | 'description'>;

const JAVA_CAUSE = '\nCaused by: ';
const DOT_NET_CAUSE = ' ---> ';
const PYTHON_TRACE = 'Traceback (most recent call last):';
const STACK_FRAME = /(?:\n[ \t]{1,8}| {3})at \S| at (?:\w+\.){2}[\w.<>`$]+\(|\s--- End of /;

function after(marker: string, text: string): string {
  const index = text.lastIndexOf(marker);
  return index < 0 ? text : text.slice(index + marker.length);
}

/**
 * The error that the others wrap, without its stack trace. The wrappers of .NET, Java and Python
 * are alike for every failure. A chain that holdfast wrote is short, and is kept whole.
 */
export function innermostError(description: string): string {
  const inner = description.includes(PYTHON_TRACE)
    ? after(PYTHON_TRACE, description).replace(/^(?:[ \t].*)?\r?\n/gm, '')
    : after(DOT_NET_CAUSE, after(JAVA_CAUSE, description));
  const [error = ''] = inner.split(STACK_FRAME, 1);
  return error.trim() || description;
}

const NAMES_ITS_TYPE = /^[\w.$]*(?:Exception|Error)\b/;

/** `reason: error`. A reason that only names the exception around the error would push the error out of view. */
export function causeLine({ reason, error }: Pick<Cause, 'reason' | 'error'>): string {
  const isWrapper = /exception\b/i.test(reason) && NAMES_ITS_TYPE.test(error);
  if (isWrapper || error.startsWith(`${reason}:`)) return error;
  return error ? `${reason}: ${error}` : reason;
}

export function causeIn({ reason, errorType, description = '' }: Failure): Cause {
  const folded = foldCause(innermostError(reason));
  const error = foldCause(innermostError(description));
  const id = fingerprint([folded, errorType ?? '', error]).slice(0, 8);
  return { id, reason: folded, errorType, error };
}

export const isCauseId = (text: unknown): boolean =>
  typeof text === 'string' && /^[\da-f]{8}$/i.test(text);

const CUT = /(?:…|\.{3})$/;
const PLACEHOLDER = /<[a-z]+>/;

// A terminal shows a line break as \n, and wraps a long cause over several lines.
const comparable = (text: string): string =>
  text
    .toLowerCase()
    .replace(/(?:\s|\\[rnt])+/g, ' ')
    .trim();

function withoutLabel(text: string, label = ''): string {
  const start = comparable(label);
  const rest = text.startsWith(start) && /^:? (.+)/.exec(text.slice(start.length));
  return rest ? (rest[1] as string) : text;
}

/** Whether the description holds this text, which may be pasted from a listing: folded, cut or labelled. */
export function mentions(failure: Failure, pasted: string): boolean {
  const { reason, errorType, description = '' } = failure;
  const text = comparable(pasted.trim().replace(CUT, ''));
  if (text === '') return description.includes(pasted);
  if (comparable(description).includes(text)) return true;
  const isFromListing = PLACEHOLDER.test(text) || CUT.test(pasted.trim()) || pasted.includes('\n');
  const labels = [reason, isFromListing ? causeIn({ reason }).reason : undefined, errorType];
  const unlabelled = labels.reduce<string>(withoutLabel, text);
  if (!isFromListing && unlabelled === text) return false;
  const error = innermostError(description);
  // Wrapping may have split a long word.
  const joined = (words: string): string => comparable(words).replaceAll(' ', '');
  const form = pasted.includes('\n') ? joined : comparable;
  return [error, foldCause(error), foldCause(description)]
    .map(form)
    .some((shown) => shown.includes(form(text)) || shown.includes(form(unlabelled)));
}

/** Whether this is the reason, as it is or as a listing folds or cuts it. */
export function isReason(reason: string, pasted: string): boolean {
  if (reason.toLowerCase() === pasted.toLowerCase()) return true;
  const isCut = pasted.length > 1 && pasted.endsWith('…');
  if (!isCut && !PLACEHOLDER.test(pasted)) return false;
  const text = comparable(isCut ? pasted.slice(0, -1) : pasted);
  return [reason, causeIn({ reason }).reason]
    .map(comparable)
    .some((shown) => (isCut ? shown.startsWith(text) : shown === text));
}
