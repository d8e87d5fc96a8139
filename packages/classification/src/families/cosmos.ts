import type { Family } from '../family';
import type { Fields } from '../fields';

// Other libraries have numeric codes in the same range, FTP's for one.
const COSMOS_FIELDS = ['substatus', 'activityId', 'retryAfterInMs', 'diagnostics', 'headers'];

/** Cosmos DB keeps the HTTP status in `code`. */
export const cosmosStatusOf = (error: Fields): unknown =>
  typeof error.code === 'number' && COSMOS_FIELDS.some((name) => name in error) && error.code;

/** Where Cosmos DB means something other than the status usually does: `status/substatus`. */
export const cosmos: Family = {
  label: 'Cosmos',
  keyOf(error) {
    const status = cosmosStatusOf(error);
    return status !== false && `${Number(status)}/${Number(error.substatus ?? 0)}`;
  },
  rules: {
    // A partition that moved, a replica that lags, a region that is failing over.
    unavailable: [/^410\/\d+$/, '404/1002', '403/3', '403/1008'],
    // The container or the database is missing, not the item.
    misconfigured: ['404/1003'],
    // An item with that id or unique key exists.
    invalid: ['409/0'],
  },
};
