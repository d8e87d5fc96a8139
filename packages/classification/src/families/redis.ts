import type { Family } from '../family';

const REPLY_CLASSES = ['ErrorReply', 'SimpleError'];

/** What the server reports. The first word of a reply is its kind. */
export const redisReplies: Family = {
  label: 'Redis',
  names: /^(?:Reply)?Error$/,
  // node-redis leaves the name as it is, so only the class tells.
  keyOf: ({ name, constructor, message }) =>
    (name === 'ReplyError' || REPLY_CLASSES.includes(constructor.name)) && message,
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
