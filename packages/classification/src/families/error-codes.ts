import { codesOf, textsOf } from '../error-body';
import type { Family } from '../family';

/** Matches any of these phrases, in any case, whatever joins their words: `RateLimit`, `rate_limit`. */
const phrases = (...list: string[]): RegExp =>
  new RegExp(list.join('|').replaceAll(' ', '[ _.-]?'), 'i');

const RESOURCE =
  '(?:table|queue|container|share|filesystem|bucket|index|database|deployment|model)';

/** The codes of OAuth 2.0 and OpenID Connect, and the words that services' own codes have in common. */
export const errorCodes: Family = {
  keysOf: codesOf,
  rules: {
    throttled: [
      'slow_down',
      phrases(
        'throttl(?:ed|ing)',
        'rate limit(?:ed| exceeded)?',
        'rate exceeded',
        'too many requests',
      ),
      phrases('(?:request|daily) limit exceeded', 'quota exceeded', 'over quota'),
    ],
    unavailable: ['temporarily_unavailable', phrases(`${RESOURCE} being deleted`)],
    misconfigured: [
      /^(?:invalid_(?:client|grant|scope|token|auth)|unauthorized_client|unsupported_grant_type)$/,
      /^(?:access_denied|insufficient_scope|(?:login|consent|interaction)_required)$/,
      phrases('invalid api key', 'api key (?:invalid|expired)', 'token (?:expired|revoked)'),
      phrases(
        'insufficient (?:quota|credits)',
        'credit balance',
        'billing (?:hard limit|not|disabled)',
      ),
      phrases(`${RESOURCE} (?:not found|disabled)`, `no such ${RESOURCE}`),
    ],
    inProgress: [phrases('idempotency key in use')],
    conflict: [
      phrases('(?:version|write|transaction) conflict', 'concurrent (?:modification|update)'),
      phrases(
        '^conflict error',
        'optimistic lock',
        'deadlock',
        'unable to lock',
        '^sqlite (?:busy|locked)',
      ),
    ],
    invalid: [
      phrases(
        'already exists',
        'duplicate (?:key|entry|value)',
        '(?:unique|foreign key|sqlite) constraint',
      ),
      phrases(
        '(?:card|payment|instrument|transaction) declined',
        '^(?:stripe)? card error',
        'insufficient funds',
      ),
    ],
  },
};

/** Such a code, on an error with no status. It may be the app's own, so a known cause goes first. */
export const errorCodesAlone: Family = { ...errorCodes, strength: 'wrapper' };

/** Some services say only in words that the account is at fault. Text never makes a failure certain. */
export const errorTexts: Family = {
  keysOf: textsOf,
  rules: {
    throttled: [/rate limit (?:exceeded|reached)|too many requests|quota exceeded/i],
    misconfigured: [
      /credit balance is too low|insufficient credits|billing hard limit|API usage limits|API key (?:not valid|expired)/i,
    ],
  },
};
