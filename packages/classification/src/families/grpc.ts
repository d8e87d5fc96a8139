import type { Family } from '../family';
import { isFields, type Fields } from '../fields';

const STATUS_NAMES = [
  'OK',
  'CANCELLED',
  'UNKNOWN',
  'INVALID_ARGUMENT',
  'DEADLINE_EXCEEDED',
  'NOT_FOUND',
  'ALREADY_EXISTS',
  'PERMISSION_DENIED',
  'RESOURCE_EXHAUSTED',
  'FAILED_PRECONDITION',
  'ABORTED',
  'OUT_OF_RANGE',
  'UNIMPLEMENTED',
  'INTERNAL',
  'UNAVAILABLE',
  'DATA_LOSS',
  'UNAUTHENTICATED',
];

const statusOf = ({ code, metadata }: Fields): string | undefined =>
  typeof code === 'number' && isFields(metadata) ? STATUS_NAMES[code] : undefined;

/** The client raises some statuses itself, and only their text says whether the call went out. */
export const grpcDetails: Family = {
  needsCode: true,
  label: 'gRPC',
  keyOf: (error) => statusOf(error) !== undefined && error.details,
  rules: {
    unavailable: [/^No connection established/, /^Name resolution failed/],
    mismatched: [/^Received message larger than max/],
  },
};

export const grpcStatuses: Family = {
  needsCode: true,
  label: 'gRPC',
  keyOf: statusOf,
  rules: {
    cancelled: ['CANCELLED'],
    throttled: ['RESOURCE_EXHAUSTED'],
    conflict: ['ABORTED'],
    // UNAVAILABLE is also what a connection that drops in mid-call gives.
    interrupted: ['UNAVAILABLE', 'DEADLINE_EXCEEDED', 'INTERNAL'],
    misconfigured: ['UNAUTHENTICATED', 'PERMISSION_DENIED', 'UNIMPLEMENTED'],
    invalid: ['ALREADY_EXISTS'],
    rejected: ['INVALID_ARGUMENT', 'NOT_FOUND', 'FAILED_PRECONDITION', 'OUT_OF_RANGE'],
  },
  otherwise: 'unclear',
};
