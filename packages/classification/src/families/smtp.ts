import type { Family } from '../family';

/** Some providers report a limit on sending with a code that means "never". */
export const smtpLimits: Family = {
  label: 'SMTP',
  needsCode: true,
  keyOf: ({ responseCode, response }) =>
    typeof responseCode === 'number' &&
    responseCode >= 500 &&
    typeof response === 'string' &&
    /try again later|(?:sending|rate) limit/i.test(response) &&
    responseCode,
  rules: {},
  otherwise: 'throttled',
};

/** A mail server's reply (RFC 5321 and 3463), with the command that it answered. */
export const smtpReplies: Family = {
  label: 'SMTP',
  keyOf({ responseCode, response, command }) {
    if (typeof responseCode !== 'number' || typeof (command ?? response) !== 'string')
      return undefined;
    const enhanced = /^\d{3}[ -]([45]\.\d{1,3}\.\d{1,3})\b/.exec(String(response))?.[1];
    return [responseCode, enhanced, /^[A-Z]{4}/.exec(String(command))?.[0]]
      .filter(Boolean)
      .join(' ');
  },
  rules: {
    // The sender's quota is used up.
    throttled: [/^\d+ [45]\.4\.5/],
    unavailable: [/^4.*/],
    // A login is needed or has failed, or the server refuses us before it has seen the message.
    misconfigured: [/^53[0458].*/, /^5.* (?:CONN|EHLO|HELO|STAR|AUTH|MAIL)$/],
    // A policy, such as a block list or a ban on relaying, may refuse every message.
    rejected: [/^\d+ 5\.7\..*/],
    // A refused recipient, or a message that is too large.
    invalid: [/^5.* RCPT$/, /^552.*/],
  },
  otherwise: 'rejected',
};
