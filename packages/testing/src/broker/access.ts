import { createHash, createHmac } from 'node:crypto';
import { unescape } from 'node:querystring';

import { systemClock, type Timer } from '@holdfast/core';

import { BrokerError } from './errors';

/** What a shared access key allows. `'Manage'` includes the other two. */
export type AccessRight = 'Listen' | 'Send' | 'Manage';

const KEYS = new Map<string, readonly AccessRight[]>([
  ['Listen', ['Listen']],
  ['Send', ['Send']],
  ['ListenAndSend', ['Listen', 'Send']],
  ['RootManageSharedAccessKey', ['Listen', 'Send', 'Manage']],
]);

// The same for every broker, so that one restarted on its port still serves its old clients.
const keyNamed = (name: string): string => createHash('sha256').update(name).digest('base64');

const refused = (why: string): BrokerError => new BrokerError('UnauthorizedAccess', why);

/** Names the weakest key that has all of `rights`. */
export function connectionStringFor(port: number, rights: readonly AccessRight[]): string {
  const [name] = [...KEYS].find(([, held]) => rights.every((right) => held.includes(right)))!;
  return [
    `Endpoint=sb://127.0.0.1:${port}`,
    `SharedAccessKeyName=${name}`,
    `SharedAccessKey=${keyNamed(name)}`,
    'UseDevelopmentEmulator=true',
  ].join(';');
}

/** The entity path in a URI such as `sb://127.0.0.1:5672/orders`. */
export function pathIn(uri: string): string {
  return uri.replace(/^\w+:\/\/[^/]*\/*/, '').replace(/\/?(\?.*)?$/, '');
}

// The signature covers the resource exactly as it was escaped, so the fields are read raw.
const fieldOf = (token: string, name: string): string | undefined =>
  new RegExp(`[ &]${name}=([^&]*)`).exec(token)?.[1];

// Clients sign by real time, whichever clock the broker follows.
const timeLeftMs = (token: string): number => Number(fieldOf(token, 'se')) * 1000 - Date.now();

export const tokenExpired = (): BrokerError => refused('ExpiredToken: The token is expired.');

/** Checks a shared access signature for use on `path`, and returns its key's rights. */
export function rightsOf(token: string, path: string): readonly AccessRight[] {
  const [sr, sig, se, skn] = ['sr', 'sig', 'se', 'skn'].map((name) => fieldOf(token, name));
  if (!sr || !sig || !se || !skn)
    throw refused('MalformedToken: The local broker takes only shared access signatures.');

  const rights = KEYS.get(skn);
  const signature = createHmac('sha256', keyNamed(skn)).update(`${sr}\n${se}`).digest('base64');
  if (!rights || unescape(sig) !== signature)
    throw refused('InvalidSignature: The token has an invalid signature.');
  if (!(timeLeftMs(token) > 0)) throw tokenExpired();

  const scope = pathIn(unescape(sr)).toLowerCase();
  if (scope !== '' && !`${path.toLowerCase()}/`.startsWith(`${scope}/`))
    throw refused(`InvalidAudience: The token does not cover '${path}'.`);
  return rights;
}

export function demand(right: AccessRight, held: readonly AccessRight[], path: string): void {
  if (held.includes(right)) return;
  throw refused(
    `Unauthorized access. '${right}' claim(s) are required to perform this operation. Resource: '${path}'.`,
  );
}

/** The rights that one connection has proved, by address. Each lasts until its token expires. */
export class Claims {
  private readonly claims = new Map<string, { rights: readonly AccessRight[]; expiry: Timer }>();

  constructor(private readonly onExpired: () => void) {}

  put(token: string, address: string): void {
    const rights = rightsOf(token, address);
    const key = address.toLowerCase();
    this.claims.get(key)?.expiry.cancel();
    const expiry = systemClock.setTimer(() => {
      this.claims.delete(key);
      this.onExpired();
    }, timeLeftMs(token));
    this.claims.set(key, { rights, expiry });
  }

  rightsAt(address: string): AccessRight[] {
    // A token for an entity also covers its dead-letter queues and its `$management`.
    const parts = address.toLowerCase().split('/$');
    return parts.flatMap(
      (_part, at) => this.claims.get(parts.slice(0, at + 1).join('/$'))?.rights ?? [],
    );
  }

  demand(right: AccessRight, address: string): void {
    demand(right, this.rightsAt(address), address);
  }

  close(): void {
    for (const { expiry } of this.claims.values()) expiry.cancel();
  }
}
