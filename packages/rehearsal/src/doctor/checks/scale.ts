// Whether retries are picked up, and how quickly they can be sent.

import { entitiesOf, findingAbout, isMissing, NO_HOST, onSettings, type Check } from '../setup';

/**
 * Without Manage rights the Functions scaler cannot read a count. It then looks for an active message
 * among the first ten, and a copy still reads as scheduled after it is due. Sessions send no copies.
 */
export const scaling: Check = (setup) => {
  if (!setup.host) return NO_HOST;
  if (isMissing(setup.source)) return 'the entity does not exist';
  if (setup.alwaysOn || setup.sessions) return [];
  return entitiesOf(setup)
    .filter((entity) => !entity.topic && !entity.settings && !isMissing(entity))
    .map((queue) =>
      findingAbout(queue, {
        severity: 'error',
        problem:
          'The connection lacks Manage rights, so Azure cannot count the retries that are due. They may never wake an app that has scaled to zero.',
        fix: 'Use a key with the Manage right, or give the identity the role "Azure Service Bus Data Owner". If the app never scales to zero, pass --always-on.',
      }),
    );
};

export const partitions: Check = onSettings(
  ({ isPartitioned, detectsDuplicates }, { sessions }) => {
    if (!isPartitioned || !detectsDuplicates || sessions) return undefined;
    return {
      severity: 'warning',
      problem:
        'It is partitioned and detects duplicates, so Service Bus takes no batch of messages without a partition key. Retry copies and replays are sent one by one, which is slower in a large outage.',
      fix: 'Have senders set a partition key, or create it anew without one of the two settings.',
    };
  },
);
