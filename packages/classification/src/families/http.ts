import type { Family } from '../family';
import { field, type Fields } from '../fields';
import { retryAfterOf } from '../retry-after';
import { cosmosStatusOf } from './cosmos';

/** An error that came with a 200, such as a body cut short, is not about its status. */
function errorStatusOf(error: Fields): number | undefined {
  return (
    ifError(error.status) ??
    ifError(error.statusCode) ??
    ifError(field(error.response, 'status')) ??
    ifError(field(error.response, 'statusCode')) ??
    ifError(field(error.$metadata, 'httpStatusCode')) ??
    ifError(cosmosStatusOf(error))
  );
}

function ifError(status: unknown): number | undefined {
  const isWhole = typeof status === 'number' && Number.isInteger(status);
  return isWhole && status >= 400 && status <= 599 ? status : undefined;
}

/** Some services report a rate limit with these, and give themselves away by asking for a wait. */
export const httpRateLimits: Family = {
  label: 'HTTP',
  keyOf(error) {
    const status = errorStatusOf(error);
    return status !== undefined && retryAfterOf(error) !== undefined && status;
  },
  // A 503 without a wait may come from a gateway, after the server behind it has done the work.
  rules: { throttled: [403, 409, 413], unavailable: [503] },
};

export const httpStatuses: Family = {
  label: 'HTTP',
  keyOf: errorStatusOf,
  rules: {
    throttled: [429, 529],
    unavailable: [421, 423, 425, 449],
    misconfigured: [401, 403, 407, 426, 501, 505, 511],
    interrupted: [408, 499, /^5\d\d$/],
    invalid: [422],
  },
  otherwise: 'rejected',
};
