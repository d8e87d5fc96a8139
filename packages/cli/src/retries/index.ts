import type { Command } from 'commander';

import { addFilterFlags, once } from '../dlq/filter-flags';
import { addArchiveFlags } from '../dlq/open-archive';
import { addQueuedFlags } from '../dlq/queued';
import { addBusFlags, addListingFlags, confirm, examples, yesOption } from '../shared';
import { changeRetries, type ChangeFlags } from './change';
import { DEFAULT_LIMIT, list } from './list';

// Hidden, because a retry copy carries no error. The library explains that if one is given.
const ERROR_FLAGS = ['cause', 'reason', 'errorType', 'error'];
const DESCRIPTIONS: Record<string, string> = {
  source: 'a queue, or a subscription with --retry-queue (default: the whole namespace)',
  since: 'last failed since: an age (2h) or an ISO date, in UTC',
  until: 'last failed before',
  id: 'an id as "retries list" shows it; repeat it for several',
};

function addChoosingFlags(command: Command): Command {
  for (const option of addQueuedFlags(addFilterFlags(command)).options) {
    if (ERROR_FLAGS.includes(option.attributeName())) option.hideHelp();
    option.description = DESCRIPTIONS[option.attributeName()] ?? option.description;
  }
  return addBusFlags(addArchiveFlags(command));
}

function addChange(command: Command, action: 'hurry' | 'cancel'): void {
  command
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .option('--json', 'print the totals as JSON');
  addChoosingFlags(command).action((flags: ChangeFlags) =>
    changeRetries(action, flags, (question) => confirm(question, flags).then(() => true)),
  );
}

export function addRetriesCommand(holdfast: Command): void {
  const retries = holdfast
    .command('retries')
    .summary('list, hurry and cancel waiting retries')
    .description(
      'Acts on the scheduled copies that holdfast sent to a Service Bus queue, and never on your own scheduled messages. A session retries in place and a Storage Queue hides its message, so neither can be listed, hurried or cancelled.',
    )
    .addHelpText(
      'after',
      examples(
        ['See what waits', 'retries list --source orders'],
        ['The outage is over: run them now', 'retries hurry --source orders'],
        [
          'Move one into the archive',
          'retries cancel --source orders --where orderId=A-1042 --why "withdrawn"',
        ],
      ),
    );
  const listing = retries.command('list').description('list waiting retries');
  addChoosingFlags(addListingFlags(listing, DEFAULT_LIMIT)).action(list);
  addChange(
    retries
      .command('hurry')
      .description('make them due now')
      .option('--why <text>', 'kept with the run', once),
    'hurry',
  );
  addChange(
    retries
      .command('cancel')
      .description('archive them, and take them out of the queue')
      .requiredOption('--why <text>', 'kept with each record and the run', once),
    'cancel',
  );
}
