import { expandSettings } from '@holdfast/connections';
import { optionError } from '@holdfast/core';

// The host's rule, less the room that a subscription's second function needs for its suffix.
const FUNCTION_NAME = /^[a-z][\w-]{0,122}$/i;

/** Checks a function's name, and gives the words by which errors refer to that function. */
export function ownerOf(registration: string, name: string): string {
  if (typeof name === 'string' && FUNCTION_NAME.test(name)) return `${registration} "${name}"`;
  throw optionError(
    registration,
    "the function's name",
    'a letter followed by letters, digits, dashes or underscores',
    name,
  );
}

const ENTITY_NAMES = ['queueName', 'topicName', 'subscriptionName', 'retryQueue', 'storageQueue'];

/** The host expands `%SETTING%` in a binding, and Node sees the text as it was written. */
export function withNamesExpanded<Options extends object>(options: Options): Options {
  const expanded = Object.entries(options)
    .filter(([key, value]) => ENTITY_NAMES.includes(key) && typeof value === 'string')
    .map(([key, value]) => [key, expandSettings(value as string)]);
  return { ...options, ...Object.fromEntries(expanded) };
}
