import { codesOf } from '../error-body';
import type { Family } from '../family';

/** Storage reports throttling with a 503. */
export const azureStorage: Family = {
  names: /^RestError$/,
  keysOf: codesOf,
  rules: { throttled: ['ServerBusy'] },
};

/** A credential that gets no token. The token service's own status, often 400, is beside the point. */
export const azureIdentity: Family = {
  names: /Authentication|Credential/,
  keyOf: (error) => error.name,
  rules: {
    misconfigured: [
      'AuthenticationError',
      'AuthenticationRequiredError',
      'AggregateAuthenticationError',
      'CredentialUnavailableError',
    ],
  },
};
