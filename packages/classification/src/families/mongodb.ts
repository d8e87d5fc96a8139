import type { Family } from '../family';

const names = /^Mongo/;

// An error can carry several labels. The first of these that it has counts.
const LABELS = [
  'UnknownTransactionCommitResult',
  'SystemOverloadedError',
  'TransientTransactionError',
  'RetryableWriteError',
  'RetryableError',
];

const writeConflicts: Family = {
  label: 'MongoDB',
  keyOf: (error) => error.code,
  rules: { conflict: [112] },
};

export const mongoLabels: Family = {
  names,
  keyOf: ({ errorLabels }) =>
    Array.isArray(errorLabels) && LABELS.find((label) => errorLabels.includes(label)),
  exceptions: { TransientTransactionError: [writeConflicts] },
  rules: { throttled: ['SystemOverloadedError'], unavailable: ['TransientTransactionError'] },
  otherwise: 'interrupted',
};

export const mongoCodes: Family = {
  label: 'MongoDB',
  names,
  keyOf: (error) => error.code,
  rules: {
    // Cosmos DB's API for MongoDB is out of request units.
    throttled: [16500],
    conflict: [112],
    // A node that is not the primary.
    unavailable: [134, 10107, 13435, 13436],
    // The network, a time limit, a write concern, a shutdown or an election.
    interrupted: [6, 7, 50, 64, 89, 91, 189, 262, 9001, 11600, 11602],
    // No permission, or a failed login.
    misconfigured: [13, 18, 8000],
    // A document that fails validation, is too large, or has a duplicate key.
    invalid: [121, 10334, 11000],
  },
};

export const mongoNames: Family = {
  names,
  keyOf: (error) => error.name,
  rules: {
    unavailable: [
      'MongoServerSelectionError',
      'MongooseServerSelectionError',
      'MongoPoolClearedError',
      'MongoWaitQueueTimeoutError',
    ],
    interrupted: ['MongoNetworkError', 'MongoNetworkTimeoutError', 'MongoOperationTimeoutError'],
    misconfigured: ['MongoParseError', 'MongoMissingCredentialsError'],
  },
};
