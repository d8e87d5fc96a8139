import type { Family } from '../family';

/** MySQL files these under HY000, "general error", or 42000, "bad SQL", so only its number tells. */
const mysqlNumbers: Family = {
  label: 'MySQL',
  keyOf: (error) => error.errno,
  rules: {
    // The user's limits on connections and queries.
    throttled: [1203, 1226],
    // Read-only, as during a failover.
    unavailable: [1290, 1836],
    // A lock timeout.
    conflict: [1205],
    // No permission, or no such database or routine.
    misconfigured: [1044, 1049, 1142, 1143, 1305],
    // A value that does not fit, or a failed check.
    invalid: [1366, 3819],
  },
};

/** What a SQL server reports, through any driver. The first two characters are the state's class. */
export const sqlStates: Family = {
  label: 'SQLSTATE',
  // PostgreSQL's drivers keep it in `code`.
  keyOf: (error) =>
    error.sqlState ?? error.sqlstate ?? (typeof error.severity === 'string' && error.code),
  exceptions: { HY000: [mysqlNumbers], 42000: [mysqlNumbers] },
  rules: {
    unavailable: [
      '08001', // cannot connect
      '08004', // connection rejected
      '25006', // read-only, as during a failover
      '57P03', // starting up
      /^53\w{3}$/, // out of connections, memory or disk
      // A prepared statement is missing or exists already: a pooler has swapped the connection.
      '26000',
      '42P05',
    ],
    // A serialization failure, a deadlock or a lock timeout.
    conflict: ['40001', '40P01', '55P03'],
    misconfigured: [
      /^28\w{3}$/, // failed login
      '3D000', // no such database
      '3F000', // no such schema
      '42501', // no privilege
      // No such table, column or function: a migration that has not run yet.
      '42P01',
      '42S02',
      '42703',
      '42S22',
      '42883',
    ],
    // A lost connection, a statement timeout or a shutdown.
    interrupted: [/^(?:08|57)\w{3}$/, '40003', '70100', 'HYT00'],
    // A protocol violation: wrong parameters from the app, or any trouble at all from PgBouncer.
    unclear: ['08P01'],
    // Bad data, a broken constraint, or a RAISE or SIGNAL in the user's own routine.
    invalid: [/^(?:22|23)\w{3}$/, 'P0001', '45000'],
    // Bad SQL.
    rejected: [/^42\w{3}$/],
  },
};
