import type { Family } from '../family';
import { field, isFields } from '../fields';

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

// What `${process.env.API}/charges` gives when the setting is missing or empty.
const UNSET_BASE = /^(?:undefined|null|\/|$)/;

/** A URL that lacks its base. Only fetch's own message shows that nothing was sent before it. */
export const unsetUrls: Family = {
  names: /^TypeError$/,
  keyOf(error) {
    const { code, input } = isFields(error.cause) ? error.cause : error;
    if (code !== 'ERR_INVALID_URL' || typeof input !== 'string' || !UNSET_BASE.test(input))
      return undefined;
    return String(error.message).startsWith('Failed to parse URL') ? 'Failed to parse URL' : code;
  },
  rules: { misconfigured: ['Failed to parse URL'], mismatched: ['ERR_INVALID_URL'] },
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
