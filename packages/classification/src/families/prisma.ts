import type { Family } from '../family';

export const prisma: Family = {
  names: /^PrismaClient/,
  keyOf: ({ name, code, errorCode }) => code ?? errorCode ?? name,
  rules: {
    // No server, or no free connection.
    unavailable: ['P1001', 'P1002', 'P2024', 'P2037'],
    conflict: ['P2034'],
    // A timeout, a closed connection, or a transaction that ran out of time.
    interrupted: ['P1008', 'P1017', 'P2028'],
    misconfigured: [
      // A failed login, TLS, or a database, table or column that is not there.
      /^P10(?:00|03|10|11|12|13)$/,
      'P2021',
      'P2022',
      'PrismaClientInitializationError',
    ],
    // Bad data or a broken constraint.
    invalid: [/^P20(?:0[02-7]|11|14|20)$/],
    // A bad query or a missing record. P2010, a failed raw query, can be anything.
    rejected: [/^P20(?:0\d|1[1-9]|23|25)$/, 'PrismaClientValidationError'],
  },
};
