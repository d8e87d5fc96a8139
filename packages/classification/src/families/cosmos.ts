import type { Family } from '../family';
import { statusInCode } from '../http-fields';

const COSMOS_FIELDS = ['substatus', 'activityId', 'retryAfterInMs', 'diagnostics'];

/** Where Cosmos DB means something other than the status usually does: `status/substatus`. */
export const cosmos: Family = {
  needsCode: true,
  label: 'Cosmos',
  keyOf(error) {
    const status = statusInCode(error);
    const isCosmos = status !== undefined && COSMOS_FIELDS.some((name) => name in error);
    return isCosmos && `${status}/${Number(error.substatus ?? 0)}`;
  },
  rules: {
    // A partition that moved, a replica that lags, a region that is failing over.
    unavailable: [/^410\/\d+$/, '404/1002', '403/3', '403/1008'],
    conflict: ['449/0'],
    // The container or the database is missing, not the item.
    misconfigured: ['404/1003'],
    // An item with that id or unique key exists.
    invalid: ['409/0'],
  },
};
