import type { Family } from '../family';
import { field } from '../fields';

/** Storage errors whose status, a 404 or a 409, would blame the request for a missing resource. */
export const azureStorage: Family = {
  keyOf: ({ name, code, details }) =>
    name === 'RestError' &&
    (code ?? field(details, 'errorCode') ?? field(field(details, 'odataError'), 'code')),
  rules: {
    throttled: ['ServerBusy'],
    unavailable: [/^(?:Table|Queue|Container|Share)BeingDeleted$/],
    misconfigured: [/^(?:Table|Queue|Container|Share|Filesystem)(?:NotFound|Disabled)$/],
  },
};

/** A credential that gets no token. The token service's own status, often 400, is beside the point. */
export const azureIdentity: Family = {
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
