import type { Family } from '../family';

/** What the server reports. The first word of a reply is its kind. */
export const redisReplies: Family = {
  label: 'Redis',
  names: /^ReplyError$/,
  keyOf: (error) => error.message,
  rules: {
    throttled: [/^OOM\b/, /^ERR max number of clients reached/],
    unavailable: [
      /^(?:LOADING|BUSY|TRYAGAIN|CLUSTERDOWN|MASTERDOWN|READONLY|MOVED|ASK|NOREPLICAS)\b/,
    ],
    misconfigured: [/^(?:NOAUTH|WRONGPASS|NOPERM|MISCONF)\b/, /^ERR invalid password/],
    rejected: [/^(?:WRONGTYPE|CROSSSLOT)\b/],
  },
};

/** What ioredis raises itself is told by its message. */
export const ioredisMessages: Family = {
  keyOf: ({ name, message }) => (name === 'MaxRetriesPerRequestError' ? name : message),
  rules: {
    unavailable: [/^(?:Stream isn't writeable|Cluster isn't ready)/],
    // A command that was in flight when the connection dropped gets these as well.
    interrupted: [
      'MaxRetriesPerRequestError',
      'Command timed out',
      'Command aborted due to connection close',
      'Connection is closed.',
      'None of startup nodes is available',
      /^Too many Cluster redirections/,
    ],
  },
};
