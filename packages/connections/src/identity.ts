import type { TokenCredential } from './connection';

/** Which identity a group of app settings asks for. */
export type Identity =
  | { type: 'managed'; clientId?: string; resourceId?: string; objectId?: string }
  | { type: 'workload'; tenantId?: string; clientId?: string; tokenFilePath?: string }
  | { type: 'secret'; tenantId: string; clientId: string; clientSecret: string }
  | { type: 'default'; tenantId?: string; clientId?: string };

export function readIdentity(read: (suffix: string) => string | undefined): Identity {
  const [tenantId, clientId, clientSecret] = ['tenantId', 'clientId', 'clientSecret'].map(read);
  switch (read('credential')?.toLowerCase()) {
    case 'managedidentity':
      return {
        type: 'managed',
        clientId,
        resourceId: read('managedIdentityResourceId'),
        objectId: read('managedIdentityObjectId'),
      };
    case 'workloadidentity':
      return { type: 'workload', tenantId, clientId, tokenFilePath: read('tokenFilePath') };
    default:
      if (tenantId && clientId && clientSecret)
        return { type: 'secret', tenantId, clientId, clientSecret };
      return { type: 'default', tenantId, clientId };
  }
}

const credentials = new Map<string, TokenCredential>();

function createCredential(identity: Identity): TokenCredential {
  const sdk = require('@azure/identity') as typeof import('@azure/identity');
  switch (identity.type) {
    case 'managed':
      return new sdk.ManagedIdentityCredential(identity);
    case 'workload':
      return new sdk.WorkloadIdentityCredential(identity);
    case 'secret':
      return new sdk.ClientSecretCredential(
        identity.tenantId,
        identity.clientId,
        identity.clientSecret,
      );
    case 'default':
      return new sdk.DefaultAzureCredential({
        tenantId: identity.tenantId,
        managedIdentityClientId: identity.clientId,
      });
  }
}

/** One credential per identity, so that its tokens and its clients are shared. */
export function credentialFor(identity: Identity): TokenCredential {
  const key = JSON.stringify(identity);
  const credential = credentials.get(key) ?? createCredential(identity);
  credentials.set(key, credential);
  return credential;
}
