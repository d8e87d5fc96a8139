import { exponential } from '@holdfast/backoff';
import { checkOptions } from '@holdfast/core';

import { innermostError } from '../archive/causes';
import { includesIgnoringCase } from '../archive/filter';
import { ARCHIVE, isDelay, type Triage } from './triage';

/** The options of `triageByCause`. */
export interface TriageByCauseOptions {
  /** The wait for a busy or full dependency. It doubles with each round trip. Default 5 minutes. */
  delayMs?: number;
}

const BUSY =
  /busy\b|quota|throttl|too ?many ?requests|rate[ _-]?limit|(?:status|code|http)[ :]{1,2}429\b/i;
const LOCK_OR_TIMEOUT =
  /lock[ _-]?(?:lost|expired)|lock (?:has|was) (?:expired|lost)|time[d]?[ _-]?out/i;

const WRAPPED_ERROR = / ---> |\nCaused by: /;
// Such as the name of a missing property or parameter, but not of an error or its code.
const NAME_IN_CODE =
  /'(?![A-Z_]+')\w+(?<!Error|Exception)'|(?<!\S)\S+ is not (?:defined|a function)/g;

/** What the error says happened, without the names of the code in which it happened. */
const withoutCode = (description = ''): string =>
  description.split(WRAPPED_ERROR).map(innermostError).join(' ').replace(NAME_IN_CODE, ' ');

// These reasons are final, whatever the error text says.
const FINAL_REASONS = [
  'PermanentError',
  'UnreadableBody',
  'MessageExpired',
  'TTLExpiredException',
  'OutcomeUnknown',
  'CopyTooLarge',
  'CopyRefused',
  'WrongRetryQueue',
];

// An error type shows that holdfast wrote the dead letter. Any other reason there is a handler's own verdict.
const OUT_OF_TRIES = ['RetriesExhausted', 'MaxAgeExceeded'];

/** Retries lock and timeout causes now, reschedules busy and quota causes, and archives the rest. */
export function triageByCause(options: TriageByCauseOptions = {}): Triage {
  checkOptions('triageByCause', options, { delayMs: isDelay });
  const { delayMs = 300_000 } = options;
  const backoff = exponential({ initialMs: delayMs, maxMs: delayMs * 16 });
  return ({ reason, errorType, description, roundTrips }) => {
    if (includesIgnoringCase(FINAL_REASONS, reason)) return ARCHIVE;
    if (errorType && !includesIgnoringCase(OUT_OF_TRIES, reason)) return ARCHIVE;
    const cause = [reason, errorType, withoutCode(description)].join(' ');
    if (BUSY.test(cause)) return { action: 'reschedule', delayMs: backoff.delayMs(roundTrips + 1) };
    // The broker gives this reason after expired or abandoned locks, with no error text to go by.
    const lostItsLocks = includesIgnoringCase('MaxDeliveryCountExceeded', reason);
    return lostItsLocks || LOCK_OR_TIMEOUT.test(cause) ? { action: 'retry' } : ARCHIVE;
  };
}
