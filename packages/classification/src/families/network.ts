import type { Family } from '../family';

/** A code such as ETIMEDOUT can come before or after sending. Node's message says which. */
export const failedConnects: Family = {
  keyOf({ message }) {
    const isConnect = typeof message === 'string' && message.startsWith('connect ');
    return isConnect && /^connect (E[A-Z]{1,20})\b/.exec(message)?.[1];
  },
  rules: { misconfigured: ['EACCES', 'EPERM'] },
  otherwise: 'unavailable',
};

export const systemCodes: Family = {
  needsCode: true,
  // An aggregate, from a host with several addresses, has the code of its first member only.
  keyOf: (error) => error.name !== 'AggregateError' && error.code,
  rules: {
    unavailable: [
      'ECONNREFUSED',
      'EADDRNOTAVAIL',
      'ENOTFOUND',
      'EAI_AGAIN',
      'EAI_FAIL',
      'EMFILE',
      'ENFILE',
      'ERR_SOCKET_CONNECTION_TIMEOUT',
    ],
    interrupted: [
      'ECONNRESET',
      'ECONNABORTED',
      'EPIPE',
      'ETIMEDOUT',
      'ESOCKETTIMEDOUT',
      'EHOSTUNREACH',
      'EHOSTDOWN',
      'ENETUNREACH',
      'ENETDOWN',
      'ENETRESET',
      'ERR_STREAM_PREMATURE_CLOSE',
      'ERR_HTTP2_GOAWAY_SESSION',
      'ERR_HTTP2_SESSION_ERROR',
      'ERR_HTTP2_STREAM_ERROR',
      'ERR_HTTP2_STREAM_CANCEL',
      'HPE_INVALID_EOF_STATE',
      // A damaged record, which unlike the other TLS errors can come after the handshake.
      /^ERR_SSL_\w{0,30}BAD_RECORD_MAC$/,
    ],
    misconfigured: [
      'EPROTO',
      'DEPTH_ZERO_SELF_SIGNED_CERT',
      'SELF_SIGNED_CERT_IN_CHAIN',
      'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
      'UNABLE_TO_GET_ISSUER_CERT',
      'UNABLE_TO_GET_ISSUER_CERT_LOCALLY',
      'HOSTNAME_MISMATCH',
      'INVALID_CA',
      /^(?:CERT|ERR_TLS|ERR_SSL)_[A-Z\d_/]{1,60}$/,
    ],
    mismatched: [/^HPE_[A-Z_]{1,40}$/],
  },
};
