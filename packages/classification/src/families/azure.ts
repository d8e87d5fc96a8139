import type { Family } from '../family';
import { field } from '../fields';

/** Storage errors whose status, a 404 or a 409, would blame the request for a missing resource. */
export const azureStorage: Family = {
  names: /^RestError$/,
  keyOf: ({ code, details }) =>
    code ?? field(details, 'errorCode') ?? field(field(details, 'odataError'), 'code'),
  rules: {
    throttled: ['ServerBusy'],
    unavailable: [/^(?:Table|Queue|Container|Share)BeingDeleted$/],
    misconfigured: [/^(?:Table|Queue|Container|Share|Filesystem)(?:NotFound|Disabled)$/],
    invalid: [/^\w{1,30}AlreadyExists$/],
  },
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
