import type { Family } from '../family';
import type { Fields } from '../fields';

const isMongo = ({ name }: Fields): boolean => typeof name === 'string' && name.startsWith('Mongo');

// An error can carry several labels. The first of these that it has counts.
const LABELS = [
  'UnknownTransactionCommitResult',
  'SystemOverloadedError',
  'TransientTransactionError',
  'RetryableWriteError',
  'RetryableError',
];

export const mongoLabels: Family = {
  keyOf(error) {
    const labels = isMongo(error) && error.errorLabels;
    return Array.isArray(labels) && LABELS.find((label) => labels.includes(label));
  },
  rules: { throttled: ['SystemOverloadedError'], unavailable: ['TransientTransactionError'] },
  otherwise: 'interrupted',
};

export const mongoCodes: Family = {
  label: 'MongoDB',
  keyOf: (error) => isMongo(error) && error.code,
  rules: {
    // Cosmos DB's API for MongoDB is out of request units.
    throttled: [16500],
    // A write conflict, or a node that is not the primary.
    unavailable: [112, 134, 10107, 13435, 13436],
    // The network, a time limit, a write concern, a shutdown or an election.
    interrupted: [6, 7, 50, 64, 89, 91, 189, 262, 9001, 11600, 11602],
    // No permission, or a failed login.
    misconfigured: [13, 18, 8000],
    // A document that fails validation, is too large, or has a duplicate key.
    invalid: [121, 10334, 11000],
  },
};

export const mongoNames: Family = {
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
