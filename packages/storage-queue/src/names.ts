import { expandSettings } from '@holdfast/connections';
import { optionError } from '@holdfast/core';

const POISON_SUFFIX = '-poison';
const LONGEST_NAME = 63 - POISON_SUFFIX.length;

export const poisonQueueOf = (queueName: string): string => `${queueName}${POISON_SUFFIX}`;

/** The name with each `%SETTING%` expanded and in lower case, as the Functions host takes it. It must leave room for its poison queue's. */
export function checkedQueueName(owner: string, given: string): string {
  const name = expandSettings(given).trim().toLowerCase();
  if (name.length >= 3 && name.length <= LONGEST_NAME && /^[a-z\d]+(-[a-z\d]+)*$/.test(name))
    return name;
  throw optionError(
    owner,
    'queueName',
    `3 to ${LONGEST_NAME} letters, digits and single dashes, so that "${POISON_SUFFIX}" can be added to it`,
    given,
  );
}
