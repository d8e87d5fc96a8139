import type { Command } from 'commander';

import {
  addListingFlags,
  examples,
  figure,
  firstOf,
  limitIn,
  printable,
  tell,
  writeJson,
  writeTable,
  type ListingFlags,
} from '../../shared';
import { entryColumns } from '../entry-table';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import { tellNoRecords } from '../no-records';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { searching } from '../searching';

interface Flags extends ArchiveFlags, FilterFlags, ListingFlags {
  after?: string;
}

const DEFAULT_LIMIT = 50;

async function list(flags: Flags): Promise<void> {
  const filter = filterIn(flags);
  const archive = await openArchive(flags);
  const limit = limitIn(flags, DEFAULT_LIMIT);
  const { head, rowOf } = await entryColumns({ withSource: !filter.source });
  let lastId: string | undefined;
  const count = await searching((options) => {
    const matches = archive.list(filter, { ...options, after: flags.after });
    const entries = firstOf(matches, limit, ({ id }) => (lastId = id));
    return flags.json ? writeJson(entries) : writeTable(head, entries, rowOf);
  });
  if (count === 0 && !flags.after) await tellNoRecords(flags);
  if (lastId === undefined) return;
  const which = flags.after ? 'next' : 'oldest';
  tell(`These are the ${which} ${figure(limit)}. For more, add --all or:`);
  tell(`  --after ${printable(lastId)}`);
}

export function addList(dlq: Command): void {
  const command = dlq.command('list').description('list records, oldest first');
  addListingFlags(command, DEFAULT_LIMIT).option(
    '--after <id>',
    'continue after the record with this full id',
    once,
  );
  addArchiveFlags(addFilterFlags(command, 'all'))
    .addHelpText(
      'after',
      examples(
        ['The last two hours of a queue', 'dlq list --source orders --since 2h'],
        ['What became of one message', 'dlq list --message-id order-1042'],
        ["One customer's orders", 'dlq list --source orders --where customer.id=C-1042'],
      ),
    )
    .action(list);
}
