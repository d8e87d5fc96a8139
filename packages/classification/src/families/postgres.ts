import type { Family } from '../family';

/** What the server reports. The first two characters of a SQLSTATE are its class. */
export const postgresStates: Family = {
  label: 'SQLSTATE',
  keyOf: (error) => typeof error.severity === 'string' && error.code,
  rules: {
    unavailable: [
      '08001', // cannot connect
      '08004', // connection rejected
      '25006', // read-only, as during a failover
      '40001', // serialization failure
      '40P01', // deadlock
      '55P03', // lock not available
      '57P03', // starting up
      /^53\w{3}$/, // out of connections, memory or disk
    ],
    misconfigured: [
      /^28\w{3}$/, // failed login
      '3D000', // no such database
      '3F000', // no such schema
      '42501', // no privilege
      // No such table, column or function: a migration that has not run yet.
      '42P01',
      '42703',
      '42883',
    ],
    // A lost connection, a statement timeout or a shutdown.
    interrupted: [/^(?:08|57)\w{3}$/, '40003'],
    // A protocol violation: wrong parameters from the app, or any trouble at all from PgBouncer.
    unclear: ['08P01'],
    // Bad data, a broken constraint, or a RAISE in the user's own function.
    invalid: [/^(?:22|23)\w{3}$/, 'P0001'],
    // Bad SQL.
    rejected: [/^42\w{3}$/],
  },
};

/** What pg and its pool raise themselves has a message and nothing else. */
export const pgMessages: Family = {
  keyOf: (error) => error.message,
  rules: {
    unavailable: [
      'timeout expired',
      'timeout exceeded when trying to connect',
      'Connection terminated due to connection timeout',
      'Client has encountered a connection error and is not queryable',
    ],
    interrupted: [
      'Connection terminated unexpectedly',
      'Connection terminated',
      'Query read timeout',
    ],
    misconfigured: ['The server does not support SSL connections'],
  },
};
