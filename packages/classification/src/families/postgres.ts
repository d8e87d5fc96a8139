import type { Family } from '../family';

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
