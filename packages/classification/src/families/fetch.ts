import type { Family } from '../family';
import { field } from '../fields';

export const undiciCodes: Family = {
  keyOf: (error) => error.code ?? error.name,
  rules: {
    unavailable: ['UND_ERR_CONNECT_TIMEOUT', 'UND_ERR_CLOSED'],
    interrupted: [
      'UND_ERR_SOCKET',
      'UND_ERR_HEADERS_TIMEOUT',
      'UND_ERR_BODY_TIMEOUT',
      'UND_ERR_DESTROYED',
      'UND_ERR_RES_CONTENT_LENGTH_MISMATCH',
    ],
    misconfigured: ['UND_ERR_PRX_TLS'],
    // Some releases leave the parser's own code out.
    mismatched: ['HTTPParserError'],
    rejected: ['UND_ERR_INVALID_ARG'],
  },
};

/** fetch gives these causes no code. */
export const fetchCauses: Family = {
  keyOf: (error) => error.message === 'fetch failed' && field(error.cause, 'message'),
  rules: {
    misconfigured: ['unknown scheme', 'bad port'],
    mismatched: ['redirect count exceeded', 'unexpected redirect'],
  },
};

/** fetch throws this before it sends anything. */
export const spentRequests: Family = {
  names: /^TypeError$/,
  keyOf: (error) => error.message,
  rules: { rejected: [/^Cannot construct a Request with a Request object that has already/] },
};

/** fetch reports every network failure as a TypeError, which must not pass for a bug. */
export const fetchFailures: Family = {
  names: /^TypeError$/,
  keyOf: (error) => error.message,
  rules: { interrupted: ['fetch failed', 'terminated'] },
  strength: 'wrapper',
};
