import type { Family } from '../family';
import { field, type Fields } from '../fields';
import { header, headersOf, searchForStatus, statusOf } from '../http-fields';
import { retryAfterOf } from '../retry-after';
import { errorCodes, errorTexts } from './error-codes';
import { systemCodes } from './network';

const SHOULD_RETRY_HEADERS = ['x-should-retry', 'stripe-should-retry'];

const shouldRetry: Family = {
  label: 'HTTP',
  keyOf(error, status) {
    const headers = headersOf(error);
    return (
      headers && SHOULD_RETRY_HEADERS.some((name) => header(headers, name) === 'true') && status
    );
  },
  rules: { inProgress: [409] },
  otherwise: 'interrupted',
};

const statedWaits: Family = {
  label: 'HTTP',
  keyOf: (error, status) => retryAfterOf(error) !== undefined && status,
  // A 503 without a wait may come from a gateway, after the server behind it has done the work.
  rules: { throttled: [400, 403, 409, 413], unavailable: [503] },
};

const wasCreateOnly = ({ request, config, Condition }: Fields): boolean =>
  Condition === 'If-None-Match' ||
  [request, config].some((sent) => header(field(sent, 'headers'), 'if-none-match') === '*');

/** A 412 is a stale ETag, unless the request asked that the resource should not exist. */
const existingResources: Family = {
  label: 'HTTP',
  keyOf: (error, status) => wasCreateOnly(error) && status,
  rules: { invalid: [412] },
};

/** Some clients make up a 400 for a failure of the network, and give its code as the message. */
const networkFailures: Family = { ...systemCodes, keyOf: (error) => error.message };

const clientErrors = [shouldRetry, errorCodes, statedWaits, errorTexts];

export const httpStatuses: Family = {
  label: 'HTTP',
  keyOf: statusOf,
  // Services use these statuses for nearly anything, so the rest of the answer is read first.
  exceptions: {
    400: [networkFailures, ...clientErrors],
    402: clientErrors,
    403: [errorCodes, statedWaits],
    404: clientErrors,
    409: clientErrors,
    412: [existingResources, errorCodes],
    413: [statedWaits],
    503: [statedWaits],
  },
  rules: {
    throttled: [429, 529],
    unavailable: [421, 423, 425, 449],
    conflict: [412],
    misconfigured: [401, 403, 407, 426, 501, 505, 511],
    interrupted: [408, 499, /^5\d\d$/],
    invalid: [422],
  },
  otherwise: 'rejected',
};

/** The search is slow, so it is for errors that no other family knows. */
export const httpStatusesElsewhere: Family = { ...httpStatuses, keyOf: searchForStatus };
