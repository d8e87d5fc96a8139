import type { Family } from '../family';

/** The codes that axios, got and Azure's HTTP pipeline add to Node's own. */
export const httpClientCodes: Family = {
  needsCode: true,
  keyOf: (error) => error.code,
  rules: {
    cancelled: ['ERR_CANCELED'],
    mismatched: ['ERR_FR_TOO_MANY_REDIRECTS', 'ERR_TOO_MANY_REDIRECTS'],
  },
};

/** Codes that say only that the exchange broke down. A cause, if there is one, says how. */
export const httpClientWrappers: Family = {
  needsCode: true,
  keyOf: (error) => error.code,
  rules: {
    interrupted: [
      'ERR_NETWORK',
      'ERR_BAD_RESPONSE',
      'ERR_READING_RESPONSE_STREAM',
      'REQUEST_SEND_ERROR',
      'PARSE_ERROR',
    ],
  },
  strength: 'wrapper',
};
