import type { Family } from '../family';
import { field } from '../fields';

/** Node wraps a signal's reason in an AbortError, so a signal that timed out shows in the cause. */
export const aborts: Family = {
  keyOf({ name, cause }) {
    const hasTimedOut = name === 'AbortError' && field(cause, 'name') === 'TimeoutError';
    return hasTimedOut ? 'TimeoutError' : name;
  },
  rules: { interrupted: ['TimeoutError'], cancelled: ['AbortError'] },
};

export const languageErrors: Family = {
  keyOf: (error) => error.name,
  rules: {
    bug: ['TypeError', 'ReferenceError', 'RangeError'],
    // As likely a gateway's HTML page or a cut-off body given to JSON.parse as a fault of ours.
    unclear: ['SyntaxError'],
  },
  strength: 'guess',
};

/** Names an error that no rule knows, and leaves the last word to any cause that one does. */
export const anyError: Family = {
  keyOf: (error) => error.name,
  // Spares the commonest name the search for secrets that an unlisted key gets.
  rules: { unclear: ['Error'] },
  otherwise: 'unclear',
  strength: 'none',
};
