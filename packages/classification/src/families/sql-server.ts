import type { Family } from '../family';

/** What the server reports, through mssql or tedious. */
export const sqlServerNumbers: Family = {
  needsCode: true,
  label: 'SQL Server',
  keyOf: (error) => error.code === 'EREQUEST' && error.number,
  rules: {
    // Azure SQL's limits on workers, sessions and operations.
    throttled: [10928, 10929, 40501, 49918, 49919, 49920],
    // A deadlock, a lock timeout or a snapshot conflict.
    conflict: [1205, 1222, 3960],
    // A database that is moving.
    unavailable: [4060, 4221, 40613],
    // A failover while the request ran.
    interrupted: [40197],
    // No such column, table or procedure; no permission; no room; a firewall; a failed login.
    misconfigured: [207, 208, 2812, 229, 230, 1105, 9002, 40544, 40615, 18456],
    // A duplicate key, a broken constraint, or a value that does not fit.
    invalid: [2601, 2627, 515, 547, 245, 2628, 8114, 8115, 8152],
  },
  otherwise: 'unclear',
};

/** At login the driver drops the server's number, so a database that is waking shows only in the text. */
export const sqlServerLogins: Family = {
  needsCode: true,
  keyOf: ({ code, message }) =>
    (code === 'ELOGIN' || code === 'ETIMEOUT') &&
    /is not currently available|service is currently busy|^Failed to connect/.exec(
      String(message),
    )?.[0],
  label: 'SQL Server:',
  rules: { throttled: ['service is currently busy'] },
  otherwise: 'unavailable',
};

export const sqlServerCodes: Family = {
  needsCode: true,
  keyOf: (error) => error.code,
  rules: {
    unavailable: ['ECONNCLOSED', 'ENOTOPEN'],
    interrupted: ['ETIMEOUT'],
    misconfigured: ['ELOGIN', 'EENCRYPT', 'EINSTLOOKUP'],
    cancelled: ['ECANCEL'],
    invalid: ['EPARAM'],
  },
};

/** A refusal, a bad certificate or a dropped connection: the cause says which. */
export const sqlServerSockets: Family = {
  needsCode: true,
  keyOf: (error) => error.code,
  rules: { interrupted: ['ESOCKET'] },
  strength: 'wrapper',
};
